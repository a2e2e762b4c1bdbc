//! Compares the engines with a reference search that uses nothing but the model.
#![expect(clippy::disallowed_methods, reason = "the tests start threads and read their settings")]

mod agreement;
mod analysis;
mod budgets;
mod conditions;
mod design;
mod drawing;
mod edge_goals;
mod engine;
mod extended_rules;
mod generate;
mod groups;
mod human;
mod large_searches;
mod properties;
mod random_boards;
mod random_conditions;
mod random_rules;
mod random_targets;
mod reference;
mod rng;
mod sizes;
mod small_stack;
mod structure;
mod tile_stack;
