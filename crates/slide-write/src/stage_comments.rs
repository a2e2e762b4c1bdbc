//! The comments that divide a written solution into stages, such as `// stage 1: free the piano`.

pub fn stage_comment(number: usize, name: &str) -> String {
    format!("// stage {number}: {name}")
}

/// The name in a stage comment. Its number is only for the reader, and may be left out.
pub fn stage_name_in(comment: &str) -> Option<&str> {
    let (label, name) = comment.trim_start_matches('/').split_once([':', '：'])?;
    let word = label.trim().trim_end_matches(|it: char| it.is_ascii_digit()).trim_end();
    Some(name.trim()).filter(|name| word.eq_ignore_ascii_case("stage") && !name.is_empty())
}

/// Whether we wrote this comment. One that the author has changed is theirs.
pub fn is_generated_stage_comment(comment: &str) -> bool {
    comment.starts_with("// stage ")
        && stage_name_in(comment).is_some_and(slide_stages::is_generated_name)
}
