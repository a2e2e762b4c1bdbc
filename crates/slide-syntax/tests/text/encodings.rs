use slide_syntax::{DecodeError, Encoding, MAX_FILE_BYTES, decode};

#[test]
fn every_encoding_round_trips_with_its_line_ends() {
    use Encoding::*;
    for encoding in [Utf8, Utf8WithBom, Utf16LittleEndian, Utf16BigEndian] {
        for text in ["", "board { 曹 🟥 . }\r\n// é\rnote \"x\"\n"] {
            assert_eq!(decode(&encoding.encode(text)), Ok((text.to_owned(), encoding)));
        }
    }
}

#[test]
fn byte_order_marks_and_byte_orders_are_the_standard_ones() {
    assert_eq!(Encoding::Utf8WithBom.encode("a"), b"\xEF\xBB\xBFa");
    assert_eq!(Encoding::Utf16LittleEndian.encode("a"), b"\xFF\xFEa\0");
    assert_eq!(Encoding::Utf16BigEndian.encode("a"), b"\xFE\xFF\0a");
}

#[test]
fn bytes_that_are_not_text_are_refused_with_the_cause() {
    let cases: [(&[u8], DecodeError); 6] = [
        (b"\x7FELF\x02\x01\0\0", DecodeError::Binary),
        (b"\xFF\xFE\0\0a\0\0\0", DecodeError::Utf32),
        (b"b\0o\0", DecodeError::Utf16WithoutBom),
        (b"\xFF\xFEa\0b", DecodeError::DamagedUtf16),
        (b"\xFF\xFE\x3D\xD8", DecodeError::DamagedUtf16),
        (b"caf\xE9!", DecodeError::NotUtf8 { byte: 0xE9, before: "caf".into() }),
    ];
    for (bytes, error) in cases {
        assert_eq!(decode(bytes), Err(error));
    }
    assert_eq!(decode(&vec![b' '; MAX_FILE_BYTES + 1]), Err(DecodeError::TooLarge));
}
