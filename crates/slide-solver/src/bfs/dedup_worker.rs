//! The second half of a round: duplicate detection, one shard at a time.

use crate::hash_index::ScratchSet;
use crate::limit::Limit;
use crate::memory::MemoryPool;
use crate::space::key::Key;
use crate::space::movegen::UsedSlots;
use crate::tracked_vec::TrackedVec;

pub struct DedupWorker<'a, const N: usize> {
    pub seen: ScratchSet<'a, Key<N>>,
    new_keys: TrackedVec<'a, Key<N>>,
    /// For each key of the next layer, its position in `seen`.
    positions: TrackedVec<'a, u32>,
    /// For each position in `seen`, the used slots of its key.
    used: TrackedVec<'a, UsedSlots>,
}

impl<'a, const N: usize> DedupWorker<'a, N> {
    pub fn new(memory: &'a MemoryPool) -> Self {
        Self {
            seen: ScratchSet::new(memory),
            new_keys: TrackedVec::new(memory),
            positions: TrackedVec::new(memory),
            used: TrackedVec::new(memory),
        }
    }

    /// Appends to `next` each key of the bins that is not `known` and not in `next` already.
    /// `known` is this shard of the previous layer and of the current one.
    pub fn append_new<'b>(
        &mut self,
        known: [&[Key<N>]; 2],
        bins: impl Iterator<Item = &'b [Key<N>]> + Clone,
        next: &mut TrackedVec<Key<N>>,
    ) -> Result<(), Limit> {
        let candidates: usize = bins.clone().map(<[_]>::len).sum();
        if candidates == 0 {
            return Ok(());
        }
        self.seen.reset(known[0].len() + known[1].len() + next.len(), candidates)?;
        self.new_keys.ensure_length(candidates, Key::NONE)?;
        known.into_iter().chain([&next[..]]).for_each(|keys| self.seen.insert_all(keys));
        let count = bins
            .fold(0, |count, bin| count + self.seen.deduplicate(bin, &mut self.new_keys[count..]));
        next.extend(&self.new_keys[..count])
    }

    /// The same for tagged keys. The tags of all the copies of a key become its used slots.
    pub fn append_new_tagged<'b>(
        &mut self,
        known: [&[Key<N>]; 2],
        bins: impl Iterator<Item = &'b [Key<N>]> + Clone,
        next: &mut TrackedVec<Key<N>>,
        next_used: &mut TrackedVec<UsedSlots>,
    ) -> Result<(), Limit> {
        let candidates: usize = bins.clone().map(<[_]>::len).sum();
        if candidates == 0 {
            return Ok(());
        }
        self.seen.reset(known[0].len() + known[1].len() + next.len(), candidates)?;
        self.used.refill(self.seen.capacity(), 0)?;
        self.positions.ensure_length(next.len() + candidates, 0)?;
        known.into_iter().for_each(|keys| self.seen.insert_all(keys));
        let (positions, used) = (&mut self.positions[..], &mut self.used[..]);
        for ((key, &slots), position) in next.iter().zip(next_used.iter()).zip(positions.iter_mut())
        {
            *position = self.seen.insert(key).0 as u32;
            used[*position as usize] = slots;
        }
        // Whether a key is new cannot be predicted, so nothing here branches on it. Nor does the
        // address of a store depend on it until the second pass, which would hold up the look-ups.
        let mut end = next.len();
        for bin in bins {
            for (key, entry) in bin.iter().zip(&mut positions[end..]) {
                let (key, tag) = key.split_tag();
                let (position, is_new) = self.seen.insert(&key);
                used[position] |= (1_u32 << tag) as UsedSlots;
                *entry = 2 * position as u32 + u32::from(is_new);
            }
            end += bin.len();
        }
        let mut count = next.len();
        for index in next.len()..end {
            let entry = positions[index];
            positions[count] = entry / 2;
            count += entry as usize % 2;
        }
        let positions = positions[..count].iter().map(|&position| position as usize);
        next.extend_from(
            positions.clone().skip(next.len()).map(|position| self.seen.key_at(position)),
        )?;
        next_used.truncate(0);
        next_used.extend_from(positions.map(|position| used[position]))
    }
}
