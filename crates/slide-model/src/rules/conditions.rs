//! Conditions on which blocks have left. Locks and doors wait for them.

use serde::{Deserialize, Serialize};

use crate::geometry::Cell;
use crate::properties::Properties;

/// The number by which conditions know the blocks of one name. Such a block is called a key.
pub type KeyId = u8;

/// A set of keys.
#[derive(
    Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize,
)]
pub struct Keys(u128);

impl Keys {
    /// How many keys a puzzle may have.
    pub const MAX: usize = u128::BITS as usize;

    pub fn contains(self, key: KeyId) -> bool {
        self.0 >> key & 1 == 1
    }

    pub fn iter(self) -> impl Iterator<Item = KeyId> {
        (0..Self::MAX as KeyId).filter(move |&key| self.contains(key))
    }
}

impl FromIterator<KeyId> for Keys {
    fn from_iter<I: IntoIterator<Item = KeyId>>(keys: I) -> Self {
        Self(keys.into_iter().fold(0, |bits, key| bits | 1 << key))
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
pub enum Condition {
    /// At least this many blocks have left.
    AnyOut(u32),
    OddOut,
    EvenOut,
    /// Every block of these keys has left.
    KeysOut(Keys),
}

/// All that a condition can ask of a position.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Departures {
    /// How many blocks have left.
    pub count: u32,
    /// The keys of which some block has not left.
    pub remaining: Keys,
}

impl Departures {
    /// Each block is given as its key, if it is one, and its corner.
    #[inline]
    pub fn of(blocks: impl IntoIterator<Item = (Option<KeyId>, Cell)>) -> Self {
        let mut departures = Self::default();
        for (key, corner) in blocks {
            if corner == Cell::OUT {
                departures.count += 1;
            } else if let Some(key) = key {
                departures.remaining.0 |= 1 << key;
            }
        }
        departures
    }
}

impl Condition {
    #[inline]
    pub fn holds(self, departures: Departures) -> bool {
        self.unmet_part(departures).is_none()
    }

    /// What is still to be waited for: so many more blocks, or those keys that remain.
    #[inline]
    pub fn unmet_part(self, Departures { count, remaining }: Departures) -> Option<Self> {
        match self {
            Self::AnyOut(wanted) => (count < wanted).then(|| Self::AnyOut(wanted - count)),
            Self::OddOut => (count % 2 == 0).then_some(self),
            Self::EvenOut => (count % 2 == 1).then_some(self),
            Self::KeysOut(keys) => {
                Some(Keys(keys.0 & remaining.0)).filter(|it| it.0 != 0).map(Self::KeysOut)
            }
        }
    }

    /// Whether it stays true once it is.
    pub fn is_monotone(self) -> bool {
        !matches!(self, Self::OddOut | Self::EvenOut)
    }

    pub(crate) fn properties(self) -> Properties {
        Properties {
            // A puzzle with a condition has a use for it only if blocks can leave.
            is_reversible: false,
            moves_one_block: true,
            adds_no_blocks: true,
            has_only_free_tiles: false,
            is_leaving_harmless: self.is_monotone(),
            blocks_only_obstruct: false,
            is_basic: false,
        }
    }
}
