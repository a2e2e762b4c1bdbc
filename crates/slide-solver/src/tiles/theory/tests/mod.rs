//! Compares the rules with a plain search that uses nothing but the model.

mod boards;
mod exhaustive;
mod large;
mod targets;
