//! A search in progress. One thread runs it, and any other may look on.

use std::collections::BTreeSet;
use std::sync::atomic::{AtomicU32, Ordering::Relaxed};
use std::sync::{Mutex, MutexGuard, PoisonError};

use slide_model::Symmetry;

use super::finalists::{self, Design, DesignError};
use super::flood::{Flood, Sounding};
use super::frame::{Frame, Planes, UP_OR_LEFT, Ways, expand};
use super::leaders::{Leaders, RankedComponent};
use super::mirror::Mirror;
use super::stock::{self, Kind, Stock};
use super::{Checkpoint, DesignSpec, Shard, sinks};
use crate::graph::diameter::Record;
use crate::graph::edges::Graph;
use crate::graph::explorer::Explorer;
use crate::graph::index::Index;
use crate::memory::MemoryPool;
use crate::space::key::Key;
use crate::{Budget, Limit, Resources};

/// A smaller component is cheaper to search again than to remember.
const LEAST_REMEMBERED: usize = 8;

pub struct DesignSearch {
    brief: DesignSpec,
    frame: Frame,
    mirrors: Vec<Mirror>,
    kinds: Vec<Kind>,
    /// Those that were not finished when this began.
    stocks: Vec<Stock>,
    whole_weight: f64,
    standing: Mutex<Standing>,
    /// A copy of the leaders' floor that takes no lock.
    floor: AtomicU32,
}

struct Standing {
    leaders: Leaders,
    finished: BTreeSet<String>,
    weight_left: f64,
}

impl DesignSearch {
    pub fn new(
        brief: DesignSpec,
        shard: Shard,
        Checkpoint { finished, leaders: known }: Checkpoint,
    ) -> Self {
        let frame = Frame::new(brief.size, brief.metric);
        let mirrors = Symmetry::of(brief.size).map(|each| Mirror::new(each, brief.size)).collect();
        let kinds = stock::kinds(&brief, &frame);
        let mut stocks = Stock::dealt(&brief, &kinds, shard);
        let weight = |stocks: &[Stock]| stocks.iter().map(|stock| stock.weight).sum();
        let whole_weight = weight(&stocks);
        stocks.retain(|stock| finished.is_empty() || !finished.contains(&stock.name(&kinds)));
        let mut leaders = Leaders::new(brief.top);
        known.into_iter().for_each(|leader| leaders.admit(leader));
        let floor = AtomicU32::new(leaders.floor());
        let standing = Mutex::new(Standing { leaders, finished, weight_left: weight(&stocks) });
        Self { brief, frame, mirrors, kinds, stocks, whole_weight, standing, floor }
    }

    /// The hardest puzzles, in order of rank.
    pub fn run(&self, resources: &Resources, budget: &Budget) -> Result<Vec<Design>, DesignError> {
        let (mut crowded, memory) = (vec![Vec::new(); resources.threads()], &resources.memory);
        resources.run_tasks(&mut crowded, self.stocks.iter(), |crowded, stock| {
            match self.search(stock, memory, budget) {
                Err(Limit::Memory) => crowded.push(stock),
                outcome => return outcome,
            }
            Ok(())
        })?;
        // What did not fit beside the others gets all the memory.
        crowded.concat().into_iter().try_for_each(|stock| self.search(stock, memory, budget))?;
        let leaders = self.standing().leaders.all();
        finalists::ranked(&self.brief, leaders, resources, budget)
    }

    pub fn checkpoint(&self) -> Checkpoint {
        let standing = self.standing();
        Checkpoint { finished: standing.finished.clone(), leaders: standing.leaders.all() }
    }

    /// An estimate, from 0 to 1.
    pub fn part_done(&self) -> f64 {
        (1.0 - self.standing().weight_left / self.whole_weight.max(f64::MIN_POSITIVE))
            .clamp(0.0, 1.0)
    }

    pub fn largest_diameter(&self) -> Option<u32> {
        self.standing().leaders.largest_diameter()
    }

    fn standing(&self) -> MutexGuard<'_, Standing> {
        self.standing.lock().unwrap_or_else(PoisonError::into_inner)
    }

    fn search(&self, stock: &Stock, memory: &MemoryPool, budget: &Budget) -> Result<(), Limit> {
        budget.check()?;
        let mut flood = Flood::new(&self.frame, self.brief.metric, memory, budget);
        let mut seen = Index::new(memory, 0)?;
        sinks::for_each(stock, &self.kinds, &self.frame, self.brief.gaps, budget, |sink| {
            let ways = flood.ways(sink);
            let is_frozen = ways == 0 && self.floor.load(Relaxed) > 0;
            if is_frozen || ways & UP_OR_LEFT != 0 || seen.find(&sink.key()).is_some() {
                return Ok(());
            }
            let sounding = flood.sound(sink)?;
            if sounding.size >= LEAST_REMEMBERED {
                let own = |mirror: &&Mirror| stock.is_own_transpose || !mirror.transposes;
                for mirror in self.mirrors.iter().filter(own) {
                    remember(mirror, flood.corners(), &mut seen)?;
                }
            }
            self.measure(sink, &sounding, memory, budget)
        })?;
        let mut standing = self.standing();
        standing.finished.insert(stock.name(&self.kinds));
        standing.weight_left -= stock.weight;
        Ok(())
    }

    /// Puts the component among the leaders, if it belongs there.
    fn measure(
        &self,
        sink: Planes,
        &Sounding { depth, size }: &Sounding,
        memory: &MemoryPool,
        budget: &Budget,
    ) -> Result<(), Limit> {
        let floor = self.floor.load(Relaxed);
        if 2 * depth < floor || size <= floor as usize {
            return Ok(());
        }
        let mut index = Index::new(memory, size)?;
        index.add(&sink.key())?;
        let moves = |parent: &Key<2>, children: &mut Vec<Key<2>>| {
            expand(&self.frame, std::slice::from_ref(parent), children, &mut [0]);
        };
        let graph = Graph::explore(&mut index, moves, memory, budget)?;
        drop(index);
        let mut explorer = Explorer::new(&graph, memory, budget)?;
        explorer.search_from(&[size as u32 - 1])?;
        let mut record = Record::new(floor.saturating_sub(1), 0);
        record.take_in(&mut explorer, |_| true, memory)?;
        if record.distance >= floor {
            let leader =
                RankedComponent { diameter: record.distance, tiling: self.frame.tiling(sink) };
            let mut standing = self.standing();
            standing.leaders.admit(leader);
            self.floor.store(standing.leaders.floor(), Relaxed);
        }
        Ok(())
    }
}

/// Notes the sinks of a component's image, unless that is a component that has been noted.
fn remember(mirror: &Mirror, corners: &[(Planes, Ways)], seen: &mut Index<2>) -> Result<(), Limit> {
    for &(planes, _) in corners.iter().filter(|(_, ways)| ways & mirror.downhill == 0) {
        let known = seen.keys().len();
        if (seen.add(&mirror.image(planes).key())? as usize) < known {
            break;
        }
    }
    Ok(())
}
