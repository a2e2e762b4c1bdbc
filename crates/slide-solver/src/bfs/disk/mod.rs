//! Frontier search on disk, by Korf's sorting-based delayed duplicate detection.
//!
//! A checkpoint is saved after each layer, so a search that is resumed repeats at most one. Older
//! layers than the last two are deleted, unless a route is to be traced back through them.

mod children;
mod layer;
mod run;

use std::sync::Mutex;

use self::children::{Children, Filter};
use self::layer::{LayerFile, part_of};
use super::lookahead::SearchSize;
use super::proof_state::ProofState;
use crate::answer::{Answer, Wanted};
use crate::limit::Limit;
use crate::lock::lock;
use crate::space::key::Key;
use crate::work_folder::{Checkpoint, SearchFiles};

/// Keys are sorted by value here, which wider ones are too large for.
pub const MAX_KEY_WORDS: usize = 8;

pub fn run<const N: usize>(
    proof: &mut ProofState<N>,
    files: &dyn SearchFiles,
) -> Result<Answer, Limit> {
    let (resources, budget) = (proof.bfs.resources, proof.bfs.budget);
    let Checkpoint { sides: saved, at_least, upper } = files.checkpoint()?.unwrap_or_default();
    (proof.at_least, proof.lookahead.upper) = (proof.at_least.max(at_least), upper);
    let (mut saved, mut sides) = (saved.into_iter(), Vec::new());
    for (direction, roots) in ["forward", "backward"].into_iter().zip(&proof.ends.roots) {
        let (indexes, states) = saved.next().unwrap_or_default();
        let mut side = Side { files, direction, indexes, states, last: Vec::new() };
        side.resume_or_start(roots, proof)?;
        sides.push(side);
    }

    let end = loop {
        if let Some(side) = sides.iter().position(|side| side.current().len == 0) {
            return Ok(proof.exhausted(side, sides[side].states));
        }
        if let Some(end) = end_state(proof, &sides)? {
            break end;
        }
        let depth = sides.iter().map(Side::depth).sum();
        let states = sides.iter().map(|side| side.states).sum();
        let turn = (0..sides.len()).min_by_key(|&side| sides[side].current().len).unwrap_or(0);
        let side = &mut sides[turn];
        let (previous, current) = (side.last[0].len, side.current().len);
        proof.before_advancing(SearchSize { depth, states, previous, current }, &|visit| {
            side.current().scan(resources, budget, visit)
        })?;
        side.advance(proof)?;
        files.save(&Checkpoint {
            sides: sides.iter().map(|side| (side.indexes.clone(), side.states)).collect(),
            at_least: proof.at_least,
            upper: proof.lookahead.upper,
        })?;
        if proof.wanted != Wanted::Route
            && let Some(old) = sides[turn].depth().checked_sub(2)
        {
            files.remove(&sides[turn].name(old));
        }
    };

    let length = sides.iter().map(Side::depth).sum();
    proof.record_optimum(length);
    if proof.wanted != Wanted::Route {
        return Ok(Answer::Optimal { length, route: None });
    }
    let halves = sides.iter().map(|side| side.path_back(end, proof)).collect::<Result<_, _>>()?;
    Ok(Answer::Optimal { length, route: Some(proof.route_of(halves)?) })
}

/// The same state as a search in memory would end at.
fn end_state<const N: usize>(
    proof: &ProofState<N>,
    sides: &[Side<N>],
) -> Result<Option<Key<N>>, Limit> {
    let (resources, budget, ends) = (proof.bfs.resources, proof.bfs.budget, proof.ends);
    if let [forward, backward] = sides {
        return forward.current().smallest_shared(backward.current(), resources, budget);
    }
    let found = Mutex::new(None);
    sides[0].current().scan(resources, budget, &|keys| {
        if let Some(&goal) = ends.smallest_goal(keys)? {
            let mut found = lock(&found);
            *found = Some(goal.min(found.unwrap_or(goal)));
        }
        Ok(())
    })?;
    Ok(*lock(&found))
}

/// The search in one direction.
struct Side<'w, const N: usize> {
    files: &'w dyn SearchFiles,
    direction: &'static str,
    /// The address of each layer's index.
    indexes: Vec<u64>,
    states: u64,
    /// The previous layer, if there is one, and the current one.
    last: Vec<LayerFile<N>>,
}

impl<const N: usize> Side<'_, N> {
    fn resume_or_start(&mut self, roots: &[Key<N>], proof: &ProofState<N>) -> Result<(), Limit> {
        if !self.indexes.is_empty() {
            let depths = self.depth().saturating_sub(1)..=self.depth();
            self.last = depths.map(|depth| self.open(depth)).collect::<Result<_, _>>()?;
            return Ok(());
        }
        let (name, resources) = (self.name(0), proof.bfs.resources);
        self.push(LayerFile::write(self.files, &name, resources, &|part, writer| {
            let mut own = roots.iter().filter(|key| part_of(key) == part);
            own.try_fold(0, |count, key| writer.push(key).map(|()| count + 1))
        })?);
        Ok(())
    }

    fn advance(&mut self, proof: &mut ProofState<N>) -> Result<(), Limit> {
        let (resources, budget) = (proof.bfs.resources, proof.bfs.budget);
        let filter = proof.lookahead.filter(self.depth());
        let filter = filter.as_ref().map(|filter| filter as Filter<N>);
        let children = Children::of(self.current(), filter, self.files, &mut proof.bfs)?;
        let name = self.name(self.depth() + 1);
        self.push(LayerFile::write(self.files, &name, resources, &|part, writer| {
            children.write_new(part, &self.last, writer, resources, budget)
        })?);
        Ok(())
    }

    fn push(&mut self, layer: LayerFile<N>) {
        self.indexes.push(layer.index);
        self.states += layer.len;
        self.last.push(layer);
        self.last.drain(..self.last.len().saturating_sub(2));
    }

    /// The states from this one, which is in the current layer, back to a root.
    fn path_back(&self, end: Key<N>, proof: &mut ProofState<N>) -> Result<Vec<Key<N>>, Limit> {
        let mut path = vec![end];
        'layers: for depth in (0..self.depth()).rev() {
            proof.bfs.budget.check()?;
            let layer = self.open(depth)?;
            for neighbour in proof.bfs.generator().children_of(&path[path.len() - 1]) {
                if layer.contains(&neighbour)? {
                    path.push(neighbour);
                    continue 'layers;
                }
            }
            unreachable!("every state has a parent in the layer before");
        }
        Ok(path)
    }

    fn depth(&self) -> u32 {
        self.indexes.len() as u32 - 1
    }

    fn current(&self) -> &LayerFile<N> {
        &self.last[self.last.len() - 1]
    }

    fn name(&self, depth: u32) -> String {
        format!("{}-{depth}", self.direction)
    }

    fn open(&self, depth: u32) -> Result<LayerFile<N>, Limit> {
        LayerFile::open(self.files, &self.name(depth), self.indexes[depth as usize])
    }
}
