//! Texts that are valid but untidy, and texts that are neither.

use proptest::collection::vec;
use proptest::prelude::*;
use proptest::sample::{Index, select};

/// `~` stands for a space that may be left out, and `^` for the room before a `{`.
const HEADERS: &[&str] =
    &["board^", "TARGET^", "target anywhere^", "or target^", "Confine a,b^", "confine ALL^"];
const ONE_LINERS: &[&str] = &[
    "puzzle~\"A // b\"",
    "Note \"\\\"{\\\\\"",
    "tag a-b~,~c",
    "labelled A 曹~,",
    "free ALL",
    "gate gate",
    "moves Unit~,~finger",
    "target ordered",
    "target ALL out and out Out",
    "fence Right of 1~..~2~,~3 and below~..2~,~4..",
    "exit at~,~A at AT top 2~..",
    "exit all at left",
    "exit when \"#fff\" at left 1 OF column 2 When at~,~out out",
    "Color RED red~,~colour",
    "colour~\"#1E90FF\"~all",
    "lock until until until Any 3 out",
    "lock all until odd~,~out",
    "lock A until any~,~3 out",
    "lock A until EVEN out",
    "hide in IN hide",
    "hole at at 1~,~2~.. and~..3~,~4",
    "hole at 1~,~1",
    "Push up~,~to Up To 2",
    "push all",
    "Tilt",
    "wrap Rows",
    "match fall passive",
    "Stop at 1~..~2~,~3",
    "glide dock",
    "target ordered at 1~,~02 and and at Top",
    "expect 5~,~unit 1~..~2~, states~..9~, 100..~,~solvable~,",
];
const CELLS: &[&str] = &[
    "A", "12", "red", "general", ".", "..A", "_", "?", "#", "-", "曹", "🟥", "#️⃣", "e\u{301}",
    "puzzle", "*",
];
const MOVES: &[&str] = &["a:d2", "o.2~:~R", "rdL2", "5", "曹:U", "free:l", "d:d"];
const FRAGMENTS: &[&str] = &[
    "{", "}", "\"", "\\", "“", "'", "/", "//", ",", ":", ".", "#", "-", "|", "…", "\n", "\r", " ",
    "\u{2028}", "\u{FEFF}", "\u{301}", "\u{FE0F}", "\u{20E3}", "\0", "all", "board", "puzzle",
    "000", "up", "é", "🟥",
];

fn space() -> impl Strategy<Value = &'static str> + Clone {
    select(&["", "", " ", "\t ", "\u{3000}"][..])
}

/// One or more line ends, with or without comments.
fn line_break() -> impl Strategy<Value = String> + Clone {
    let comment = select(&["", "", "", "//", "// a } \"b  ", "/// 曹"][..]);
    let line = (space(), comment).prop_map(|(space, comment)| format!("{space}{comment}\n"));
    vec(line, 1..4).prop_map(|lines| lines.concat())
}

fn body(items: &'static [&str], separators: &'static [&str]) -> impl Strategy<Value = String> {
    let separator = prop_oneof![3 => select(separators).prop_map(String::from), 1 => line_break()];
    let lead = prop_oneof![Just("~".to_owned()), line_break()];
    (lead, vec((select(items), separator), 0..6)).prop_map(|(lead, items)| {
        let items: String =
            items.into_iter().map(|(item, after)| item.to_owned() + &after).collect();
        format!("{{{lead}{items}}}")
    })
}

fn statement() -> impl Strategy<Value = String> {
    let solutions = select(&["solution^", "solution multi^", "Solution unit by Hand^"][..]);
    let braced = prop_oneof![
        2 => (select(HEADERS), body(CELLS, &[" ", "~,~", "~/~", ",~/"])),
        1 => (solutions, body(MOVES, &[" ", "~,~"])),
    ];
    let room = prop_oneof![2 => Just("~".to_owned()), 1 => line_break()];
    prop_oneof![
        select(ONE_LINERS).prop_map(String::from),
        (braced, room).prop_map(|((header, body), room)| header.replace('^', &room) + &body),
    ]
}

pub fn valid() -> impl Strategy<Value = String> {
    let lines = vec((line_break(), statement()), 0..6);
    let last = prop_oneof![Just(String::new()), line_break()];
    (lines, last, vec(space(), 7), select(&["\n", "\r\n", "\r"][..])).prop_map(
        |(lines, last, spaces, line_end)| {
            let text: String = lines.into_iter().map(|(lead, line)| lead + &line).collect();
            let text = text.strip_prefix('\n').unwrap_or(&text).to_owned() + &last;
            let spaced = text.split('~').zip(spaces.iter().cycle()).flat_map(|(a, b)| [a, b]);
            spaced.collect::<String>().replace('\n', line_end)
        },
    )
}

/// A valid text with a few ranges replaced by fragments.
pub fn damaged() -> impl Strategy<Value = String> {
    let damage = (any::<Index>(), 0..4_usize, select(FRAGMENTS));
    (valid(), vec(damage, 1..4)).prop_map(|(text, damage)| {
        let mut characters: Vec<char> = text.chars().collect();
        for (index, length, fragment) in damage {
            let start = index.index(characters.len() + 1);
            characters.splice(start..(start + length).min(characters.len()), fragment.chars());
        }
        characters.into_iter().collect()
    })
}

pub fn fragments() -> impl Strategy<Value = String> {
    vec(select(FRAGMENTS), 0..12).prop_map(|fragments| fragments.concat())
}
