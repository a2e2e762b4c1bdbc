//! The goal test, on packed keys.

use super::goals::PlacedGoal;
use super::key::Key;
use super::layout::Layout;

/// Where the goal places every block of a group, that group is tested with a mask, without
/// unpacking the key.
pub struct GoalTest<'a, const N: usize> {
    /// The keys are boxed to keep wide ones off the stack.
    mask: Box<Key<N>>,
    value: Box<Key<N>>,
    /// The goal, if matching the mask is not enough to meet it.
    full_test: Option<&'a PlacedGoal>,
}

impl<'a, const N: usize> GoalTest<'a, N> {
    pub const BYTES: usize = size_of::<Self>() + 2 * size_of::<Key<N>>();

    pub fn new(layout: &Layout, goal: &'a PlacedGoal) -> Self {
        let (mut mask, mut value) = (Box::new(Key::NONE), Box::new(Key::NONE));
        let mut mask_is_enough = goal.forbidden.is_empty() && goal.quotas.is_empty();
        for places in goal.required.chunk_by(|&a, &b| layout.group_of(a).places.contains(&b)) {
            let fields = &layout.packing.fields[layout.group_of(places[0]).slots.clone()];
            if fields.len() > places.len() {
                mask_is_enough = false;
                continue;
            }
            for (&field, &place) in fields.iter().zip(places) {
                mask.replace(field, field.base, field.all_ones());
                value.replace(field, field.base, place);
            }
        }
        Self { mask, value, full_test: (!mask_is_enough).then_some(goal) }
    }

    /// The smallest of the keys that meet this goal.
    pub fn min_match<'k>(&self, layout: &Layout, keys: &'k [Key<N>]) -> Option<&'k Key<N>> {
        self.matches(layout, keys).map(|(_, key)| key).min()
    }

    /// The keys that meet this goal, each with its index.
    #[inline]
    pub fn matches<'k>(
        &self,
        layout: &Layout,
        keys: &'k [Key<N>],
    ) -> impl Iterator<Item = (usize, &'k Key<N>)> {
        let mut state = Vec::new();
        let mut meets = move |key: &Key<N>, goal: &PlacedGoal| {
            state.clear();
            state.extend(layout.packing.unpack(key));
            goal.is_met(&state)
        };
        let (mask, value) = (&*self.mask, &*self.value);
        let candidates = keys.iter().enumerate().filter(move |(_, key)| key.matches(mask, value));
        candidates.filter(move |(_, key)| self.full_test.is_none_or(|goal| meets(key, goal)))
    }
}
