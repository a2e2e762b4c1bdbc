//! The images of a batch's parents under one symmetry, and the keys that moves make of them.

use super::moves::MoveList;
use super::tables::View;
use crate::space::key::Key;
use crate::space::layout::Layout;
use crate::space::movegen::parent_batch::{Column, MAX_PARENTS, ParentBatch};
use crate::space::movegen::place_table::number_in;

pub struct Images<const N: usize> {
    /// The words of the keys.
    words: [Column; N],
    /// For each group of several blocks, the numbers that their images occupy.
    taken: Vec<Column>,
}

impl<const N: usize> Images<N> {
    pub fn bytes(layout: &Layout) -> usize {
        size_of::<Self>() + layout.groups.len() * size_of::<Column>()
    }

    pub fn new(layout: &Layout) -> Self {
        let column = [0; MAX_PARENTS];
        Self { words: [column; N], taken: vec![column; layout.groups.len()] }
    }

    /// The same as [`Self::load`] for the identity, but quicker.
    #[inline(always)]
    pub fn load_unchanged(&mut self, parents: &ParentBatch<N>, layout: &Layout) {
        let count = parents.len();
        for (own, words) in self.words.iter_mut().zip(&parents.words) {
            own[..count].copy_from_slice(&words[..count]);
        }
        let groups = layout.groups.iter().zip(&mut self.taken);
        for (group, taken) in groups.filter(|(group, _)| group.slots.len() > 1) {
            taken[..count].fill(0);
            for &field in &layout.packing.fields[group.slots.clone()] {
                for (taken, &word) in taken.iter_mut().zip(&parents.words_of(field)[..count]) {
                    *taken |= 1 << number_in(word, field);
                }
            }
        }
    }

    #[inline(always)]
    pub fn load(&mut self, parents: &ParentBatch<N>, view: &View, layout: &Layout) {
        let count = parents.len();
        for (own, word) in self.words.iter_mut().zip(Key::<N>::FIRST_PLACES.0) {
            own[..count].fill(word);
        }
        let images = view.groups.iter().zip(&mut self.taken);
        for (group, (image, taken)) in layout.groups.iter().zip(images) {
            taken[..count].fill(0);
            for &field in &layout.packing.fields[group.slots.clone()] {
                let numbers = view.numbers.of(field);
                for (taken, &word) in taken.iter_mut().zip(&parents.words_of(field)[..count]) {
                    *taken |= 1 << numbers[number_in(word, field)];
                }
            }
            let (words, mut left) = (&mut self.words[image.word as usize][..count], *taken);
            for rank in 0..u32::from(image.blocks) {
                for (word, left) in words.iter_mut().zip(&mut left) {
                    *word |= u64::from(left.trailing_zeros()) << (image.shift + rank * image.width);
                    *left &= left.wrapping_sub(1);
                }
            }
        }
    }

    #[inline(always)]
    pub fn key(&self, parent: usize) -> Key<N> {
        Key(std::array::from_fn(|word| self.words[word][parent]))
    }

    /// There is a child for each move. `write` is given it, the image's key after the move, and the slot
    /// that the block has there.
    #[inline(always)]
    pub fn write_children(
        &self,
        (parents, moves): (&ParentBatch<N>, &MoveList),
        view: &View,
        layout: &Layout,
        children: &mut [Key<N>],
        write: impl Fn(&mut Key<N>, Key<N>, u8),
    ) {
        let images = view.groups.iter().zip(&self.taken);
        for (group, (&image, taken)) in layout.groups.iter().zip(images) {
            for slot in group.slots.clone() {
                let (field, range) = (layout.packing.fields[slot], moves.of_slot(slot));
                if range.is_empty() {
                    continue;
                }
                let (numbers, words) = (view.numbers.of(field), parents.words_of(field));
                let moves = moves.all()[range.clone()].iter().zip(&mut children[range]);
                let from = |parent: usize| numbers[number_in(words[parent], field)];
                let add = |parent: usize, change: u64| {
                    self.key(parent).with_word(image.word, |word| word.wrapping_add(change))
                };
                if image.blocks == 1 {
                    for (it, child) in moves {
                        let (parent, to) = (it.parent(), u64::from(numbers[it.to()]));
                        let change = to.wrapping_sub(from(parent).into()) << image.shift;
                        write(child, add(parent, change), image.first_slot);
                    }
                } else {
                    let own_words = &self.words[image.word as usize];
                    for (it, child) in moves {
                        let (parent, to) = (it.parent(), numbers[it.to()]);
                        let (change, rank) =
                            image.change(own_words[parent], taken[parent], from(parent), to);
                        write(child, add(parent, change), image.first_slot + rank);
                    }
                }
            }
        }
    }
}
