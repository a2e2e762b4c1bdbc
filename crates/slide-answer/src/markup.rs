//! Removes the tags, LaTeX and Markdown that forms and language models put round an answer.

use slide_syntax::normalized;

/// Where one text begins another, the longer comes first.
const REPLACEMENTS: [(&[&str], &str); 12] = [
    (&["<br>", "<br/>", "<br />", "<p>", "</p>", "<div>", "</div>", "\\\\"], "\n"),
    (&["<ul>", "</ul>", "<ol>", "</ol>", "<li>", "</li>", "<pre>", "</pre>"], "\n"),
    (&["<b>", "</b>", "<strong>", "</strong>", "<code>", "</code>", "&nbsp;", "__"], " "),
    (&["```plaintext", "```text", "```txt", "```json", "```python", "```slide", "```"], "\n"),
    (&["\\boxed", "\\textbf", "\\texttt", "\\text", "\\mathrm", "\\mathbf", "\\mathtt"], " "),
    (&["\\(", "\\)", "\\[", "\\]", "\\,", "\\;", "\\ ", "\\quad"], " "),
    (&["\\rightarrow", "\\to", "-->", "->"], "→"),
    (&["\\leftarrow", "<-"], "←"),
    (&["\\uparrow"], "↑"),
    (&["\\downarrow"], "↓"),
    (&["=>", "⇒"], ">"),
    (&["−", "–"], "-"),
];

/// The part of the text that its writer marked as the answer, or else all of it, without markup.
pub fn plain_text(answer: &str) -> String {
    let answer = normalized(answer);
    let tagged = tagged(&answer);
    let text = boxed(tagged).unwrap_or(tagged);
    let lines = text.split(['\n', '\r']).map(|line| {
        let line = line.split("//").next().unwrap_or_default();
        line.trim_start().trim_start_matches('#')
    });
    let mut text = Vec::from_iter(lines).join("\n");
    for (spellings, plain) in REPLACEMENTS {
        for spelling in spellings {
            text = text.replace(spelling, plain);
        }
    }
    solution_body(&text).unwrap_or(&text).to_owned()
}

/// What follows any `</think>` and, in that, the last `<answer>`.
fn tagged(text: &str) -> &str {
    // A reply may repeat the prompt's words, before or after its own tags.
    const ECHO: &str = "<answer> and </answer>";
    let lower = text.to_ascii_lowercase();
    let without_echo = lower.replace(ECHO, &" ".repeat(ECHO.len()));
    let lower = if without_echo.contains("<answer>") { without_echo } else { lower };
    let after_last = |tag: &str, end: usize| lower[..end].rfind(tag).map(|at| at + tag.len());
    let start = after_last("</think>", text.len()).unwrap_or(0);
    let end = lower[start..].rfind("</answer>").map_or(text.len(), |at| start + at);
    &text[after_last("<answer>", end).unwrap_or(0).max(start)..end]
}

/// What is in `\boxed{…}`, unless boxes differ, or it is a number and so may be only the length.
fn boxed(text: &str) -> Option<&str> {
    let mut boxes = text.split("\\boxed{").skip(1).map(|rest| {
        let mut depth = 1;
        let end = rest.find(|character| {
            depth += i64::from(character == '{') - i64::from(character == '}');
            depth == 0
        });
        Some(rest[..end?].trim())
    });
    let first = boxes.next()??;
    (first.parse::<usize>().is_err() && boxes.all(|other| other == Some(first))).then_some(first)
}

/// What follows the head of a `solution` statement.
fn solution_body(text: &str) -> Option<&str> {
    let (head, body) = text.split_once('{')?;
    let is_word = |word: &str| word.chars().all(char::is_lowercase);
    let mut words = head.split_whitespace();
    (words.next() == Some("solution") && words.all(is_word)).then_some(body)
}
