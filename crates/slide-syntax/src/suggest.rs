//! Spelling suggestions, by edit distance.

/// The candidate that `word` is most likely a misspelling of, if any is near enough.
pub fn closest<'a>(word: &str, candidates: impl IntoIterator<Item = &'a str>) -> Option<&'a str> {
    equally_close(word, candidates).first().copied()
}

/// Like [`closest`], but returns all the candidates that are equally near.
pub fn equally_close<'a>(
    word: &str,
    candidates: impl IntoIterator<Item = &'a str>,
) -> Vec<&'a str> {
    const MAX_WORD_BYTES: usize = 64;
    if word.len() > MAX_WORD_BYTES {
        return Vec::new();
    }
    let word = word.to_lowercase();
    let length = word.chars().count();
    let tolerance = if length < 3 { 0 } else { (length + 1) / 3 };
    let near: Vec<(usize, &str)> = (candidates.into_iter())
        .filter(|candidate| candidate.len() <= MAX_WORD_BYTES)
        .map(|candidate| (strsim::osa_distance(&word, &candidate.to_lowercase()), candidate))
        .filter(|&(distance, _)| distance <= tolerance)
        .collect();
    let min_distance = near.iter().map(|&(distance, _)| distance).min();
    near.into_iter()
        .filter(|it| Some(it.0) == min_distance)
        .map(|(_, candidate)| candidate)
        .collect()
}
