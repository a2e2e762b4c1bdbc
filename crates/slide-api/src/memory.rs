//! Memory limits, which are read and applied in the same way in every front end.

/// No search can do anything useful with less.
const MIN_MEMORY_BYTES: usize = 1 << 20;

/// Bytes, from `512M`, `1.5 GiB` and the like. Every unit is a power of 1024.
pub fn parse_size(text: &str) -> Result<usize, &'static str> {
    // The leading zero lets the number be written `.5` or `+1`.
    let text = format!("0{}", text.trim().trim_start_matches('+'));
    let bytes = parse_size::Config::new().with_binary().parse_size(text);
    match bytes.map(|bytes| usize::try_from(bytes).unwrap_or(usize::MAX)) {
        Ok(..MIN_MEMORY_BYTES) => Err("the least is 1M; a number without a unit counts bytes"),
        Ok(bytes) => Ok(bytes),
        Err(parse_size::Error::PosOverflow) => Ok(usize::MAX),
        Err(_) => Err("expected a size such as 512M or 8G"),
    }
}

/// The part of a memory limit that searches may reserve. The rest is for the program itself, and
/// for what the allocator has not yet returned to the system.
pub(crate) fn for_searches(limit: usize) -> usize {
    limit.max(MIN_MEMORY_BYTES) / 8 * 7
}
