//! The comments that divide a written solution into stages, such as `// stage 1: free the piano`.

pub fn stage_comment(number: usize, name: &str) -> String {
    format!("// stage {number}: {name}")
}

/// The name in a stage comment. Its number is only for the reader, and may be of any form or left out. A stage
/// that has nothing but a number is named by that.
pub fn stage_name_in(comment: &str) -> Option<&str> {
    const MAX_WORDS_IN_NUMBER: usize = 2;
    let text = comment.trim_start_matches('/').trim();
    let (word, rest) = text.split_at_checked("stage".len())?;
    if !word.eq_ignore_ascii_case("stage") || rest.starts_with(char::is_alphabetic) {
        return None;
    }
    let name = match rest.split_once([':', '：']) {
        Some((number, name)) if number.split_whitespace().count() <= MAX_WORDS_IN_NUMBER => name,
        _ => {
            let after_digits = rest.trim_start().strip_prefix(|it: char| it.is_ascii_digit())?;
            after_digits
                .trim_start_matches(char::is_alphanumeric)
                .trim_start_matches([' ', '.', ')', '-', '–', '—'])
        }
    };
    Some(Some(name.trim()).filter(|name| !name.is_empty()).unwrap_or(text.trim_end_matches(':')))
}

/// Whether we wrote this comment. One that the author has changed is theirs.
pub fn is_generated_stage_comment(comment: &str) -> bool {
    comment.starts_with("// stage ")
        && stage_name_in(comment).is_some_and(slide_stages::is_generated_name)
}
