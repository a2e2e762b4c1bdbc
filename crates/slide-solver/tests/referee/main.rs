//! The engines against a plain search that knows nothing but the model.

mod agreement;
mod analysis;
mod budgets;
mod design;
mod drawing;
mod edge_goals;
mod engine;
mod human;
mod plain;
mod properties;
mod random_boards;
mod random_targets;
mod rng;
mod sizes;
