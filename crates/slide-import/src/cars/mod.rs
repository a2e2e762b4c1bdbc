//! The formats of Rush Hour, in which every block is a car that slides along its length.

pub mod amsterdam;
mod car;
mod database;
pub mod itb;
pub mod jams;
mod lot;
mod pictures;
mod red_car;
pub mod rush;
