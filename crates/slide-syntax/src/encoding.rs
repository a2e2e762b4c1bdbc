//! Bytes to text and back, so that a rewritten file keeps its encoding.

pub const MAX_FILE_BYTES: usize = 64 << 20;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Encoding {
    #[default]
    Utf8,
    Utf8WithBom,
    Utf16LittleEndian,
    Utf16BigEndian,
}

#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum DecodeError {
    #[error("the file is larger than the limit of {} MiB", MAX_FILE_BYTES >> 20)]
    TooLarge,
    #[error("this is a binary file, not text")]
    Binary,
    #[error("the file is in UTF-32")]
    Utf32,
    #[error("the file seems to be in UTF-16, but has no byte order mark")]
    Utf16WithoutBom,
    #[error("the file starts as UTF-16, but is cut short or damaged")]
    DamagedUtf16,
    /// `before` is the valid text that precedes the byte.
    #[error(
        "byte 0x{byte:02X} is not UTF-8: the file is in another encoding, such as Windows-1252"
    )]
    NotUtf8 { byte: u8, before: String },
}

/// The text, without its byte order mark and with its line ends as they are.
pub fn decode(bytes: &[u8]) -> Result<(String, Encoding), DecodeError> {
    if bytes.len() > MAX_FILE_BYTES {
        return Err(DecodeError::TooLarge);
    }
    Ok(match bytes {
        [0xFF, 0xFE, 0, 0, ..] | [0, 0, 0xFE, 0xFF, ..] => return Err(DecodeError::Utf32),
        [0xFF, 0xFE, rest @ ..] => (utf16(rest, u16::from_le_bytes)?, Encoding::Utf16LittleEndian),
        [0xFE, 0xFF, rest @ ..] => (utf16(rest, u16::from_be_bytes)?, Encoding::Utf16BigEndian),
        [0xEF, 0xBB, 0xBF, rest @ ..] => (utf8(rest)?, Encoding::Utf8WithBom),
        [1..0x80, 0, 1..0x80, 0, ..] | [0, 1..0x80, 0, 1..0x80, ..] => {
            return Err(DecodeError::Utf16WithoutBom);
        }
        _ => (utf8(bytes)?, Encoding::Utf8),
    })
}

fn utf8(bytes: &[u8]) -> Result<String, DecodeError> {
    if bytes.contains(&0) {
        return Err(DecodeError::Binary);
    }
    str::from_utf8(bytes).map(str::to_owned).map_err(|error| DecodeError::NotUtf8 {
        byte: bytes[error.valid_up_to()],
        before: String::from_utf8_lossy(&bytes[..error.valid_up_to()]).into_owned(),
    })
}

fn utf16(bytes: &[u8], unit: fn([u8; 2]) -> u16) -> Result<String, DecodeError> {
    let (pairs, []) = bytes.as_chunks() else { return Err(DecodeError::DamagedUtf16) };
    char::decode_utf16(pairs.iter().copied().map(unit))
        .collect::<Result<String, _>>()
        .map_err(|_| DecodeError::DamagedUtf16)
}

impl Encoding {
    pub fn encode(self, text: &str) -> Vec<u8> {
        let units = || "\u{FEFF}".encode_utf16().chain(text.encode_utf16());
        match self {
            Self::Utf8 => text.into(),
            Self::Utf8WithBom => ["\u{FEFF}", text].concat().into(),
            Self::Utf16LittleEndian => units().flat_map(u16::to_le_bytes).collect(),
            Self::Utf16BigEndian => units().flat_map(u16::to_be_bytes).collect(),
        }
    }
}
