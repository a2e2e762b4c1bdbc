#![no_main]

#[path = "../../crates/slide-syntax/tests/text/invariants.rs"]
mod invariants;
#[path = "../../crates/slide-syntax/tests/text/meaning.rs"]
mod meaning;

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    if let Ok((text, encoding)) = slide_syntax::decode(bytes) {
        assert_eq!(encoding.encode(&text), bytes);
        invariants::assert_rejected_or_formatted_faithfully(&text);
    }
});
