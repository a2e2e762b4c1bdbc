//! Shortens a route by the two methods of Nakhost and Müller: action elimination, and a search of
//! the route's neighbourhood.

use super::expander::Expander;
use super::problem::Path;
use super::tree::SearchTree;
use crate::limit::Limit;
use crate::rng::Rng;

/// The number of states in a neighbourhood. It doubles when it has twice brought no gain.
const MIN_NEIGHBOURHOOD: u32 = 1 << 12;
const MAX_NEIGHBOURHOOD: u32 = 1 << 21;
/// Leaving out a move is given up once this many later ones have become illegal.
const MAX_SKIPPED_MOVES: usize = 12;

/// The path solves the puzzle at all times, also when a limit stops this.
pub fn shorten(path: &mut Path, expander: &mut Expander, seed: u64) -> Result<(), Limit> {
    let (mut size, mut rng, mut failures) = (MIN_NEIGHBOURHOOD, Rng::new(seed), 0);
    while expander.has_work_left() {
        let before = path.len();
        eliminate_moves(path, expander)?;
        if let Some(other) =
            search_neighbourhood(expander, path, size + path.len() as u32, &mut rng)?
        {
            *path = other;
        }
        failures = if path.len() == before { failures + 1 } else { 0 };
        if failures == 2 {
            (size, failures) = (MAX_NEIGHBOURHOOD.min(2 * size), 0);
        }
    }
    Ok(())
}

/// Leaves out each move in turn, and with it the later moves that then become illegal. If the goal
/// is still reached, they stay out. This also joins two moves of one block.
fn eliminate_moves(path: &mut Path, expander: &mut Expander) -> Result<(), Limit> {
    let (mut state, mut moves, mut kept) =
        (expander.problem.layout.start.clone(), Vec::new(), Path::new());
    let (mut index, max_work) = (0, expander.work + expander.work_left() / 2);
    while index < path.len() && expander.work < max_work {
        expander.load(&state);
        kept.clear();
        let mut is_solved = false;
        for (tried, &step) in path[index + 1..].iter().enumerate() {
            if expander.try_move(step, &mut moves)? {
                kept.push(step);
                is_solved = expander.is_goal();
            }
            if is_solved || tried > kept.len() + MAX_SKIPPED_MOVES {
                break;
            }
        }
        if is_solved {
            path.truncate(index);
            path.extend(&kept);
        } else {
            state[path[index].slot as usize] = path[index].to;
            index += 1;
        }
    }
    Ok(())
}

/// A shortest path among the `size` states that are nearest to this one. Ties are broken at random,
/// so that the next search sees another neighbourhood. `None` if the work runs out.
fn search_neighbourhood(
    expander: &mut Expander,
    path: &Path,
    size: u32,
    rng: &mut Rng,
) -> Result<Option<Path>, Limit> {
    let (start, mut moves) = (&expander.problem.layout.start, Vec::new());
    expander.load(start);
    let mut near = SearchTree::new(expander)?;
    for &step in path {
        expander.play(step);
        near.add_root(expander)?;
    }
    let mut layer = 0..near.len();
    while !layer.is_empty() && near.len() < size {
        let mut nodes = Vec::from_iter(layer.clone());
        rng.shuffle(&mut nodes);
        for node in nodes {
            if near.len() >= size || !expander.has_work_left() {
                break;
            }
            near.load(node, expander);
            expander.list_moves(&mut moves)?;
            for &step in &moves {
                near.add_child(step, expander)?;
            }
        }
        layer = layer.end..near.len();
    }

    let near = near.into_hashes();
    expander.load(start);
    let mut tree = SearchTree::new(expander)?;
    let mut layer = 0..1;
    while !layer.is_empty() {
        let mut nodes = Vec::from_iter(layer.clone());
        rng.shuffle(&mut nodes);
        for node in nodes {
            if !expander.has_work_left() {
                return Ok(None);
            }
            tree.load(node, expander);
            expander.list_moves(&mut moves)?;
            for &step in &moves {
                if near.find(&expander.hash_after(step)).is_some()
                    && let Some(child) = tree.add_child(step, expander)?
                    && expander.reaches_goal(step)
                {
                    return Ok(Some(tree.path_to(child)));
                }
            }
        }
        layer = layer.end..tree.len();
    }
    Ok(None)
}
