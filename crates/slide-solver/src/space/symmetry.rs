//! Symmetries that keep the rules and the target. A state and its images are equally far from
//! the target, so a search needs only one of them.

use slide_model::{ClassId, Metric, Symmetry};

use super::goals::PlacedGoal;
use super::layout::{Layout, PlaceId};

/// Each view of a state costs a sort, and finding them costs a pass over every place.
const MOST_BLOCKS: usize = 64;

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Mirror {
    /// The image of each place.
    pub places: Vec<PlaceId>,
    /// For each slot, one in the group that its block's image belongs to. No two are the same.
    pub slots: Vec<usize>,
}

/// Mirrors that, with the identity, form a group. Otherwise the least image would not be canonical.
pub fn find(layout: &Layout, goals: &[PlacedGoal], metric: Metric) -> Vec<Mirror> {
    if metric == Metric::Multi || layout.start.len() > MOST_BLOCKS {
        return Vec::new();
    }
    let is_identity =
        |places: &[PlaceId]| places.iter().zip(0..).all(|(&image, place)| image == place);
    let mut mirrors: Vec<Mirror> = Symmetry::of(layout.puzzle.board().size())
        .skip(1)
        .filter_map(|symmetry| mirror(layout, goals, symmetry))
        .filter(|mirror| !is_identity(&mirror.places))
        .filter(|mirror| {
            goals.iter().all(|goal| goals.binary_search(&goal.mapped(&mirror.places)).is_ok())
        })
        .collect();
    let after = |first: &Mirror, then: &Mirror| -> Vec<PlaceId> {
        first.places.iter().map(|&place| then.places[place as usize]).collect()
    };
    let known =
        |places: Vec<PlaceId>| is_identity(&places) || mirrors.iter().any(|m| m.places == places);
    if !mirrors.iter().all(|first| mirrors.iter().all(|then| known(after(first, then)))) {
        mirrors.retain(|mirror| is_identity(&after(mirror, mirror)));
        mirrors.truncate(1);
    }
    mirrors
}

fn mirror(layout: &Layout, goals: &[PlacedGoal], symmetry: Symmetry) -> Option<Mirror> {
    let size = layout.puzzle.board().size();
    let mut mirror = Mirror { places: Vec::new(), slots: Vec::new() };
    let mut taken = vec![false; layout.puzzle.classes().len()];
    for groups in layout.groups.chunk_by(|a, b| a.class == b.class) {
        let class = groups[0].class;
        let partner = partner(layout, goals, class, symmetry, &taken)?;
        taken[partner] = true;
        for group in groups {
            let inner = layout.puzzle.classes()[class].shape.size();
            let image =
                |place| layout.place(partner, symmetry.corner(layout.corner(place), inner, size));
            let twin = layout.group_of(image(group.places.start)?);
            if (twin.places.len(), twin.slots.len()) != (group.places.len(), group.slots.len()) {
                return None;
            }
            for place in group.places.clone() {
                mirror.places.push(image(place).filter(|image| twin.places.contains(image))?);
            }
            mirror.slots.extend(twin.slots.clone());
        }
    }
    Some(mirror)
}

/// A class that looks like this one's image, and plays a like part in the target.
fn partner(
    layout: &Layout,
    goals: &[PlacedGoal],
    class: ClassId,
    symmetry: Symmetry,
    taken: &[bool],
) -> Option<ClassId> {
    let classes = layout.puzzle.classes();
    let image = symmetry.class(&classes[class]);
    let role = |class: ClassId| {
        let blocks: usize = layout.groups_of(class).iter().map(|group| group.slots.len()).sum();
        let wanted = goals.iter().flat_map(|goal| &goal.required);
        (blocks, wanted.filter(|&&place| layout.group_of(place).class == class).count())
    };
    let lookalikes = (0..classes.len()).filter(|&other| {
        !taken[other] && (&classes[other].shape, classes[other].axes) == (&image.shape, image.axes)
    });
    lookalikes.into_iter().find(|&other| role(other) == role(class))
}
