//! Locks: a block cannot move until conditions hold. Games show them as ice, or as a padlock with a key.

use super::conditions::{Condition, Departures};
use super::obstacle::Obstacle;
use crate::properties::Properties;

#[inline]
pub(crate) fn obstacle(
    locks: &[Condition],
    departures: impl Fn() -> Departures,
) -> Option<Obstacle> {
    locks.iter().any(|lock| !lock.holds(departures())).then_some(Obstacle::Locked)
}

pub(crate) fn properties(locks: &[Condition]) -> Properties {
    Properties::shared_by(locks.iter().map(|lock| lock.properties()))
}
