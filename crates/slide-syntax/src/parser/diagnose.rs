//! Turns a parse failure into an error message, with suggestions for the common mistakes.

use super::lexical_errors;
use super::primitives::{Expected, ParseFailure, Tokens, is_number};
use crate::edit::{Edit, Fix};
use crate::error::{SyntaxError, SyntaxErrorKind};
use crate::keyword::Keyword;
use crate::lexer::{Token, TokenKind};
use crate::span::Span;
use crate::suggest::{closest, equally_close};
use crate::text::{listed, quoted, truncated};

/// Words from other tools and from everyday speech.
const SYNONYMS: &[(&str, Keyword)] = &[
    ("goal", Keyword::Target),
    ("start", Keyword::Board),
    ("grid", Keyword::Board),
    ("title", Keyword::Puzzle),
    ("name", Keyword::Puzzle),
    ("level", Keyword::Puzzle),
    ("metric", Keyword::Moves),
    ("assert", Keyword::Expect),
];

/// Words that probably stand for these, though what follows them may differ too.
const RELATED: &[(&str, Keyword)] = &[
    ("ice", Keyword::Lock),
    ("freeze", Keyword::Lock),
    ("door", Keyword::Exit),
    ("gravity", Keyword::Fall),
    ("torus", Keyword::Wrap),
    ("up", Keyword::Upward),
    ("down", Keyword::Downward),
    ("left", Keyword::Leftward),
    ("right", Keyword::Rightward),
];

fn closest_keyword(word: &str, choices: impl Iterator<Item = Keyword>) -> Option<Keyword> {
    Keyword::among(Keyword::ALL, closest(word, choices.map(Keyword::text))?)
}

/// The statement that a line with an unknown first word was probably meant to be.
pub fn intended_keyword(tokens: Tokens) -> Option<Keyword> {
    let word = tokens[0].text;
    let synonym =
        SYNONYMS.iter().chain(RELATED).find(|(synonym, _)| synonym.eq_ignore_ascii_case(word));
    let keyword = match synonym {
        Some(&(_, keyword)) => keyword,
        None if word.len() < 3 => return None,
        None => closest_keyword(word, Keyword::STATEMENTS.iter().copied())?,
    };
    (keyword != Keyword::Puzzle || tokens[1].kind == TokenKind::String).then_some(keyword)
}

pub fn unknown_statement(tokens: Tokens, intended: Option<Keyword>) -> SyntaxError {
    let first = tokens[0];
    if first.kind == TokenKind::Stray {
        return lexical_errors::reserved_character(
            first.text.chars().next().unwrap_or_default(),
            &[first.span],
        );
    }
    let message = format!("no statement starts with `{}`", truncated(first.text));
    let error = SyntaxError::new(SyntaxErrorKind::UnknownStatement, first.span, message);
    match (intended, first.kind) {
        (Some(keyword), _) => {
            did_you_mean(error.label("unknown word"), first, keyword, Keyword::STATEMENTS)
        }
        (None, TokenKind::Hash) => as_comment(error, tokens),
        (None, TokenKind::Close) => error
            .label("nothing is open here")
            .help("remove it, or add the `{` that it should close")
            .fix(Fix::new("remove the brace", [Edit::delete(first.span)])),
        (None, _) => error.label("not a keyword").help(
            "a line starts with a keyword such as `puzzle`, `board`, `target` or `expect`; \
             a comment starts with `//`",
        ),
    }
}

/// `choices` are all the keywords that could stand in the word's place.
fn did_you_mean(
    error: SyntaxError,
    word: Token,
    guess: Keyword,
    choices: &[Keyword],
) -> SyntaxError {
    let mut guesses = equally_close(word.text, choices.iter().map(|choice| choice.text()));
    let is_misspelt = guesses.contains(&guess.text());
    if !is_misspelt {
        guesses = vec![guess.text()];
    }
    // A word that is near a keyword may mean something else, as `unlike` does. Only a known synonym
    // is certain, and `name "…"` is not, since it may describe the puzzle that it stands in.
    let is_certain =
        !is_misspelt && guess != Keyword::Puzzle && RELATED.iter().all(|it| it.1 != guess);
    let question = listed(guesses.iter().map(|guess| format!("`{guess}`")), "or");
    let fixes =
        guesses.into_iter().map(|guess| Fix::write(word.span, guess).certain_if(is_certain));
    fixes.fold(error.help(format!("did you mean {question}?")), SyntaxError::fix)
}

/// Suggests `//` for the `#` that starts the tokens. The fix is certain only if a word follows,
/// since the line may otherwise be a stray row of a grid.
fn as_comment(error: SyntaxError, tokens: Tokens) -> SyntaxError {
    let is_word = |token: &Token| token.text.len() > 2;
    let ends_with_wall = tokens.len() > 2 && tokens[tokens.len() - 2].kind == TokenKind::Hash;
    let is_prose = !tokens[1].joined && tokens[1..].iter().any(is_word) && !ends_with_wall;
    let fix = Fix::write(tokens[0].span, "//").certain_if(is_prose);
    error.label("`#` is a wall").help("a comment starts with `//`").fix(fix)
}

pub fn unclosed_brace(text: &str, open: Span, statement: Span) -> SyntaxError {
    let on_one_line = !text[open.to(statement)].contains(['\r', '\n']);
    let closing = Edit::insert(statement.end, if on_one_line { " }" } else { "\n}" });
    SyntaxError::new(SyntaxErrorKind::UnclosedBrace, open, "this `{` is never closed")
        .label("opened here")
        .help("add `}` before the next statement")
        .fix(Fix::new("close the brace", [closing]).certain_if(on_one_line))
}

/// The error for text without quotes, as in `puzzle Ma's Puzzle`. Whatever characters the line
/// contains, the missing quotes are its only mistake.
pub fn unquoted_text(text: &str, keyword: Keyword, tokens: Tokens) -> Option<SyntaxError> {
    let takes_text =
        matches!(keyword, Keyword::Puzzle | Keyword::Author | Keyword::Source | Keyword::Note);
    let is_quoted = tokens.iter().any(|token| token.kind == TokenKind::String);
    if !takes_text || is_quoted || tokens[1].kind != TokenKind::Word {
        return None;
    }
    let line = tokens.iter().take_while(|token| token.kind != TokenKind::Open);
    let words = tokens[1].span.to(line.last()?.span);
    let span = Span::new(
        words.start,
        words.end + joined_comment(&text[words.end as usize..]).len() as u32,
    );
    // A stray quote or a spaced `#` could be meant as syntax, and not as part of the text.
    let is_certain = !text[span].contains(['"', '“', '”']) && !text[span].contains(" # ");
    Some(
        SyntaxError::new(
            SyntaxErrorKind::BadString,
            span,
            format!("`{keyword}` takes text in quotes"),
        )
        .label("not in quotes")
        .help(format!("write `{keyword} {}`", quoted(&truncated(&text[span]))))
        .fix(
            Fix::new("add quotes", [Edit::replace(span, quoted(&text[span]))])
                .certain_if(is_certain),
        ),
    )
}

/// The start of `rest` if it is a `//` with no space before it, as in a URL, up to any real comment.
fn joined_comment(rest: &str) -> &str {
    let line = rest.split(['\r', '\n']).next().filter(|line| line.starts_with("//")).unwrap_or("");
    let spaced =
        line.match_indices("//").find(|&(at, _)| line[..at].ends_with(char::is_whitespace));
    line[..spaced.map_or(line.len(), |(at, _)| at)].trim_end()
}

/// The error for `expect states 25,955`, which could be one number or two items.
pub fn grouped_digits(tokens: Tokens) -> Option<SyntaxError> {
    let is_group = |pair: &[Token]| {
        matches!(pair, [comma, digits] if comma.kind == TokenKind::Comma && comma.joined
            && digits.joined && is_number(digits) && digits.text.len() == 3)
    };
    let starts_number = |window: &[Token]| is_number(&window[0]) && is_group(&window[1..]);
    let first = tokens.windows(3).position(starts_number)?;
    let groups: Vec<&[Token]> =
        tokens[first + 1..].chunks(2).take_while(|pair| is_group(pair)).collect();
    let span = tokens[first].span.to(groups[groups.len() - 1][1].span);
    let commas = || groups.iter().map(|pair| pair[0].span);
    Some(
        SyntaxError::new(
            SyntaxErrorKind::UnexpectedToken,
            span,
            "this could be one number or several",
        )
        .label("a comma starts the next item")
        .help("write a number without commas, and put a space after a comma between items")
        .fix(Fix::new("read it as one number", commas().map(Edit::delete)))
        .fix(Fix::new("read it as several", commas().map(|comma| Edit::insert(comma.end, " ")))),
    )
}

pub fn unexpected(statement: Keyword, tokens: Tokens, failure: ParseFailure) -> SyntaxError {
    if let Some(error) = swapped_conjunction(statement, tokens) {
        return error;
    }
    let at = failure.at.clamp(1, tokens.len() - 1);
    let (previous, found) = (tokens[at - 1], tokens[at]);
    let expected = listed(failure.expected_in_words(), "or");
    let error = match found.kind {
        TokenKind::End => {
            let message = format!("expected {expected} after `{}`", truncated(previous.text));
            SyntaxError::new(SyntaxErrorKind::UnexpectedToken, previous.span, message)
                .label("the line ends here")
        }
        _ => {
            let message = format!("expected {expected}, but found `{}`", truncated(found.text));
            SyntaxError::new(SyntaxErrorKind::UnexpectedToken, found.span, message)
                .label("unexpected")
        }
    };
    let error = error.help(format!("for example: `{}`", example(statement)));

    // In `target orderd` the misspelt keyword was parsed as a block's name, one token earlier.
    let target_forms = [Keyword::Ordered, Keyword::Anywhere];
    let misread = closest_keyword(previous.text, target_forms.into_iter())
        .or(["solved", "sorted"].contains(&previous.text).then_some(Keyword::Ordered))
        .filter(|form| {
            !form.matches(previous.text)
                && failure.expected_keywords().eq([Keyword::At, Keyword::Out])
        });
    if let Some(form) = misread {
        let message = format!("`{}` is not a form of target", previous.text);
        let error = SyntaxError::new(error.kind, previous.span, message).label("unknown word");
        did_you_mean(error, previous, form, &target_forms)
    } else if let Some(keyword) = closest_keyword(found.text, failure.expected_keywords()) {
        did_you_mean(error, found, keyword, &Vec::from_iter(failure.expected_keywords()))
    } else if Keyword::All.matches(previous.text) && failure.expected_keywords().eq([Keyword::Out])
    {
        error.help("in a target, `all` can only be asked to be `out`; it cannot name a block")
    } else if Keyword::All.matches(found.text) || Keyword::All.matches(previous.text) {
        error.help("`all` stands alone after a rule, and cannot name a block")
    } else if found.kind == TokenKind::Hash && failure.expects(Expected::Colour) {
        let code =
            found.span.to(tokens.get(at + 1).filter(|next| next.joined).unwrap_or(&found).span);
        let quotes = [code.start, code.end].map(|offset| Edit::insert(offset, "\""));
        error
            .help("the code of a colour goes in quotes: `\"#1e90ff\"`")
            .fix(Fix::new("add quotes", quotes))
    } else if found.kind == TokenKind::Hash && failure.expects(Expected::End) {
        as_comment(error, &tokens[at..])
    } else if found.kind == TokenKind::Dash
        && failure.expects(Expected::Dot)
        && is_number(&previous)
    {
        error.help("a range is written `20..30`").fix(Fix::write(found.span, ".."))
    } else if found.kind == TokenKind::Word
        && failure.expects(Expected::Comma)
        && !may_be_unit_word(&found)
    {
        error.fix(Fix::new("insert a comma", [Edit::insert(previous.span.end, ",")]))
    } else if statement == Keyword::Expect && Keyword::Moves.matches(found.text) {
        error.help("a count needs no `moves`: write `expect 59`, or `expect finger 59`")
    } else if found.kind == TokenKind::Colon && at == 1 {
        error.fix(Fix::new("remove the colon", [Edit::delete(found.span)]).certain())
    } else {
        error
    }
}

/// The error for `lock A when …` and `exit … until …`.
fn swapped_conjunction(statement: Keyword, tokens: Tokens) -> Option<SyntaxError> {
    let [right, wrong] = match statement {
        Keyword::Lock => [Keyword::Until, Keyword::When],
        Keyword::Exit => [Keyword::When, Keyword::Until],
        _ => return None,
    };
    let find = |keyword: Keyword| tokens.iter().find(|token| keyword.matches(token.text));
    let found = find(wrong).filter(|_| find(right).is_none())?;
    let message = format!("the condition of `{statement}` comes after `{right}`");
    let error =
        SyntaxError::new(SyntaxErrorKind::UnexpectedToken, found.span, message).label("unexpected");
    Some(
        error
            .help(format!("for example: `{}`", example(statement)))
            .fix(Fix::write(found.span, right.text())),
    )
}

/// Whether the word may be a unit, as in `expect 81 moves`, where a comma would not help.
fn may_be_unit_word(token: &Token) -> bool {
    !is_number(token)
        && Keyword::among(&Keyword::ALL[Keyword::STATEMENTS.len()..], token.text).is_none()
}

fn example(statement: Keyword) -> String {
    let rest = match statement {
        Keyword::Puzzle => "\"Klotski\"",
        Keyword::Author | Keyword::Source | Keyword::Note => "\"some text\"",
        Keyword::Tag => "classic easy",
        Keyword::Allow => "no-target",
        Keyword::Board => "{ 1 2 3 / 4 . 5 }",
        Keyword::Target => "A at 2, 3`, `target A at right`, `target ordered` or `target { . A }",
        Keyword::Or => "target A at left",
        Keyword::Fence => "right of 2..4, 1 and below 3, 2",
        Keyword::Confine => "A B { . . . / . . # }",
        Keyword::Exit => "A B at top 1..2` or `exit all at right when any 2 out",
        Keyword::Colour => "red A B` or `colour \"#1e90ff\" C",
        Keyword::Lock => "A until any 3 out` or `lock A B until K out",
        Keyword::Hide => "B in A",
        Keyword::Hole => "A at 2, 3` or `hole at 1, 2..4",
        Keyword::Stop => "at 2, 3",
        Keyword::Push => "A up to 1` or `push all",
        Keyword::Tilt => return "tilt".to_owned(),
        Keyword::Wrap => "rows`, `wrap columns` or, for both, `wrap",
        Keyword::Moves => "finger unit",
        Keyword::Expect => "unit 116, finger 80..90, solvable",
        Keyword::Solution => "finger by hand { A:R b:D2 }",
        rule => return format!("{rule} A B` or `{rule} all"),
    };
    format!("{statement} {rest}")
}
