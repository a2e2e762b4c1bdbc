//! Runs the real binary, as a user or a script would.

mod analyze;
mod bad_input;
mod check;
mod compare;
mod conformance;
mod defaults;
mod design;
mod documents;
mod exit_codes;
mod explain;
mod export;
mod fixes;
mod formats;
mod harness;
mod import;
mod keeping;
mod limits;
mod listings;
mod manual;
mod methods;
mod paths;
#[cfg(unix)]
mod play;
mod rewriting;
mod scramble;
#[cfg(unix)]
mod signals;
mod slips;
mod solve;
mod tables;
mod terminal;
mod tiles;
mod verdicts;
