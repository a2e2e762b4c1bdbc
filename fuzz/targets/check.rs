#![no_main]

#[path = "../../crates/slide-check/tests/any_text/solving.rs"]
mod solving;

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    if let Ok((text, _)) = slide_syntax::decode(bytes) {
        solving::assert_checked_consistently(&text);
    }
});
