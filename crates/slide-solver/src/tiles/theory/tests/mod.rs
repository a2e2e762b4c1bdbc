//! The rules against a plain search that knows nothing but the model.

mod boards;
mod exhaustive;
mod large;
mod targets;
