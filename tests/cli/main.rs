//! Runs the real binary, as a user or a script would.

// Some tests need a Unix shell or Linux, and what only they use is unused on other systems.
#![cfg_attr(not(target_os = "linux"), allow(dead_code, unused_imports))]

mod analyze;
mod astar;
mod bad_input;
mod booklet;
mod check;
mod compare;
mod compatibility;
mod conformance;
mod cut;
mod defaults;
mod design;
mod documents;
mod exit_codes;
mod explain;
mod export;
#[cfg(unix)]
mod faults;
mod fixes;
mod formats;
#[path = "../frozen/mod.rs"]
mod frozen;
#[path = "../frozen/0.2/library.rs"]
mod frozen_library_0_2;
#[path = "../frozen/0.3/library.rs"]
mod frozen_library_0_3;
mod generate;
mod grade;
mod grade_notations;
mod groups;
mod harness;
mod import;
mod import_readings;
mod import_samples;
mod keeping;
mod limits;
mod listings;
mod manual;
mod map;
mod messages;
mod methods;
#[cfg(unix)]
mod outputs;
mod pack;
mod paths;
#[cfg(unix)]
mod play;
mod quiet;
mod random_files;
mod remembered;
mod repeats;
mod rewriting;
mod routes;
mod scramble;
#[cfg(unix)]
mod signals;
mod slips;
mod solve;
mod stages;
mod structure;
mod tables;
mod terminal;
mod tiles;
#[cfg(unix)]
mod tutorial;
mod verdicts;
#[cfg(unix)]
mod work_folder;
