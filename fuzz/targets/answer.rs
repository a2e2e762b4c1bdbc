#![no_main]

#[path = "../../crates/slide-check/tests/any_text/answering.rs"]
mod answering;

libfuzzer_sys::fuzz_target!(|answer: &str| answering::assert_played_legally(answer));
