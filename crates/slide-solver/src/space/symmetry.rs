//! Symmetry reduction: finds the reflections and rotations that preserve the moves and the target.
//!
//! A state and its images are equally far from the target, so a search keeps only the one with the
//! smallest key, which is called canonical.

use slide_model::{Class, ClassId, Direction, Metric, Symmetry};

use super::goals::PlacedGoal;
use super::layout::Layout;
use super::place::{NOWHERE, PlaceId};
use crate::proofs::OneBlockMoves;

/// Larger puzzles are searched without symmetries, because each image of a state costs a sort and
/// finding a symmetry costs a pass over every place.
const MAX_BLOCKS: usize = 64;

/// A symmetry of the board, as a permutation of the places.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct PlaceSymmetry {
    /// The image of each place.
    pub places: Vec<PlaceId>,
    /// For each slot, a slot of the group that its block's image belongs to. No two are the same.
    pub slots: Vec<usize>,
}

/// The symmetries to search with. Together with the identity they are closed under composition,
/// since otherwise two images of one state could have different canonical forms.
pub fn find(
    layout: OneBlockMoves<&Layout>,
    goals: &[PlacedGoal],
    metric: Metric,
) -> Vec<PlaceSymmetry> {
    let layout = *layout;
    if metric == Metric::Multi || layout.start.len() > MAX_BLOCKS {
        return Vec::new();
    }
    let is_identity =
        |places: &[PlaceId]| places.iter().zip(0..).all(|(&image, place)| image == place);
    let mut symmetries: Vec<PlaceSymmetry> = Symmetry::of(layout.puzzle.board().size())
        .skip(1)
        .filter_map(|symmetry| permute_places(layout, goals, symmetry))
        .filter(|permutation| !is_identity(&permutation.places))
        .filter(|permutation| {
            goals.iter().all(|goal| goals.binary_search(&goal.mapped(&permutation.places)).is_ok())
        })
        .collect();
    let compose = |first: &PlaceSymmetry, then: &PlaceSymmetry| -> Vec<PlaceId> {
        first.places.iter().map(|&place| then.places[place as usize]).collect()
    };
    let known = |places: Vec<PlaceId>| {
        is_identity(&places) || symmetries.iter().any(|m| m.places == places)
    };
    if !symmetries.iter().all(|first| symmetries.iter().all(|then| known(compose(first, then)))) {
        symmetries.retain(|permutation| is_identity(&compose(permutation, permutation)));
        symmetries.truncate(1);
    }
    symmetries
}

/// `None` if the symmetry does not map the places and the steps onto themselves.
fn permute_places(
    layout: &Layout,
    goals: &[PlacedGoal],
    symmetry: Symmetry,
) -> Option<PlaceSymmetry> {
    let (board, size) = (layout.puzzle.board(), layout.puzzle.board().size());
    // Holes and rough ground change how a glide ends, which the steps between places do not show.
    if !(board.holes().is_empty() && board.stops().is_empty() || board.is_symmetric(symmetry)) {
        return None;
    }
    let mut images = vec![None; layout.puzzle.classes().len()];
    let mut permutation = PlaceSymmetry { places: Vec::new(), slots: Vec::new() };
    let mut taken = vec![false; layout.puzzle.classes().len()];
    for groups in layout.groups.chunk_by(|a, b| a.class == b.class) {
        let class = groups[0].class;
        let image_class = image_class(layout, goals, class, symmetry, &taken)?;
        (taken[image_class], images[class]) = (true, Some(image_class));
        for group in groups {
            let shape_size = layout.puzzle.classes()[class].shape.size();
            let image = |place| {
                layout.place(image_class, symmetry.corner(layout.corner(place), shape_size, size))
            };
            let image_group = layout.group_of(image(group.places.start)?);
            if (image_group.places.len(), image_group.slots.len())
                != (group.places.len(), group.slots.len())
            {
                return None;
            }
            for place in group.places.clone() {
                // Several groups of one class may each have a place for blocks that are out.
                let image = match layout.is_out(place) {
                    true => Some(image_group.places.end - 1).filter(|&last| layout.is_out(last)),
                    false => image(place).filter(|image| image_group.places.contains(image)),
                };
                permutation.places.push(image?);
            }
            permutation.slots.extend(image_group.slots.clone());
        }
    }
    let inner = layout.puzzle.inner_classes();
    let keeps_layers = images.iter().zip(&inner).all(|(image, own_inner)| {
        image.is_none_or(|image| {
            inner[image] == own_inner.map(|it| images[it].unwrap_or(usize::MAX))
        })
    });
    (keeps_layers && preserves_steps(layout, &permutation.places, symmetry)).then_some(permutation)
}

/// Fences, regions and exits all show in the steps, so this also checks that they are symmetric.
fn preserves_steps(layout: &Layout, images: &[PlaceId], symmetry: Symmetry) -> bool {
    let directions = Direction::ALL.map(|direction| symmetry.direction(direction));
    layout.places.iter().zip(images).all(|(place, &image)| {
        place.next.into_iter().zip(directions).all(|(next, direction)| {
            let expected = if next == NOWHERE { NOWHERE } else { images[next as usize] };
            layout.places[image as usize].next[direction as usize] == expected
        })
    })
}

/// A class that has the shape and the rules of this one's image, as many blocks, and as many
/// required places in the target.
fn image_class(
    layout: &Layout,
    goals: &[PlacedGoal],
    class: ClassId,
    symmetry: Symmetry,
    taken: &[bool],
) -> Option<ClassId> {
    let classes = layout.puzzle.classes();
    let image = classes[class].mirrored(symmetry, layout.puzzle.board().size());
    let counts = |class: ClassId| {
        let blocks: usize = layout.groups_of(class).iter().map(|group| group.slots.len()).sum();
        let wanted = goals.iter().flat_map(|goal| &goal.required);
        (blocks, wanted.filter(|&&place| layout.group_of(place).class == class).count())
    };
    let candidates = (0..classes.len()).filter(|&other| {
        // Passing gates shows in the places, which are compared afterwards, unless a gate has a hole.
        let passes_gates = classes[other].passes_gates;
        !taken[other]
            && classes[other] == Class { passes_gates, ..image.clone() }
            && (passes_gates == image.passes_gates || layout.puzzle.board().holes().is_empty())
    });
    candidates.into_iter().find(|&other| counts(other) == counts(class))
}
