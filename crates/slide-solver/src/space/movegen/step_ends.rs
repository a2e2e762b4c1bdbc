//! What can happen to a step at each place, besides what its masks say.

use slide_model::{Direction, Motion};

use crate::budget::Budget;
use crate::limit::Limit;
use crate::memory::MemoryPool;
use crate::proofs::OneBlockMoves;
use crate::space::layout::Layout;
use crate::space::place::{NOWHERE, PlaceId};
use crate::tracked_vec::TrackedVec;

/// Each array is indexed by [`Direction`].
#[derive(Clone, Copy)]
pub struct StepEnds {
    /// The step comes onto rough ground.
    pub stops: [bool; 4],
    /// There is no step, and a glide that gets here is illegal.
    pub is_barred: [bool; 4],
    /// The step is through an exit that may be closed.
    pub has_door: [bool; 4],
    /// The place of the block that comes out if this one leaves from here, or [`NOWHERE`].
    pub revealed: PlaceId,
}

impl StepEnds {
    /// Those of every place. There are none if the puzzle has no rule that needs them.
    pub fn of_places<'a>(
        layout: OneBlockMoves<&Layout>,
        memory: &'a MemoryPool,
        budget: &Budget,
    ) -> Result<TrackedVec<'a, Self>, Limit> {
        let (puzzle, board, mut all) =
            (layout.puzzle, layout.puzzle.board(), TrackedVec::new(memory));
        let has_doors =
            puzzle.classes().iter().flat_map(|it| &it.exits).any(|exit| exit.when.is_some());
        if board.holes().is_empty()
            && board.stops().is_empty()
            && puzzle.properties().adds_no_blocks
            && !has_doors
        {
            return Ok(all);
        }
        let inner_classes = puzzle.inner_classes();
        for group in &layout.groups {
            budget.check()?;
            let (class, rules) = (&puzzle.classes()[group.class], layout.step_rules(group.class));
            for corner in group.places.clone().map(|place| layout.corner(place)) {
                let each = |test: &dyn Fn(Direction) -> bool| {
                    Direction::ALL.map(|it| corner.is_on_board() && test(it))
                };
                let revealed =
                    inner_classes[group.class].and_then(|inner| layout.place(inner, corner));
                all.push(Self {
                    stops: each(&|way| board.ends_glide(&class.shape, corner, way)),
                    is_barred: each(&|way| {
                        class.motion != Motion::Stepwise && rules.is_barred_by_hole(corner, way)
                    }),
                    has_door: each(&|way| {
                        class.exits_at(corner, way, board.size()).any(|it| it.when.is_some())
                    }),
                    revealed: revealed.unwrap_or(NOWHERE),
                })?;
            }
        }
        Ok(all)
    }
}
