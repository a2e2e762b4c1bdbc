//! The gestures that set a colour, a rule, the metric or the puzzle's name.

use slide_check::{AXES, MOTION, written_colour};
use slide_model::{Axes, Block, Class, Colour, Metric, Puzzle};
use slide_syntax::tree::{Statement, StatementKind};
use slide_syntax::{Edit, Keyword, is_name, printable, quoted};
use slide_write::colour_word;

use super::draft::{Draft, FROM_DEFAULTS, Outcome, block_at};
use super::gesture::Spot;
use super::lists::{enlist, substitute_in};

type Test<'a> = &'a dyn Fn(&Class, &Block) -> bool;

type HasRule = fn(&Class) -> bool;

/// The rules that a block either has or has not.
pub const SWITCHES: [(Keyword, HasRule); 5] = [
    (Keyword::Gate, |class| class.passes_gates),
    (Keyword::Push, |class| class.push_limit > 0),
    (Keyword::Passive, |class| class.is_passive),
    (Keyword::Fall, |class| class.falls.is_some()),
    (Keyword::Match, |class| class.matches),
];

/// Makes the test hold for the blocks of this name, with as few words as will do. `wording` is what stands before
/// and after the list of the rule that they need, if they need one.
pub fn set(
    draft: &mut Draft,
    name: &str,
    family: &[Keyword],
    wording: Option<[&str; 2]>,
    test: Test,
) -> Outcome {
    let holds = |draft: &Draft| {
        let puzzle = draft.entry().puzzle?;
        let block = puzzle.blocks().iter().find(|block| block.name == name)?;
        Some(test(&puzzle.classes()[block.class], block))
    };
    if holds(draft) == Some(true) {
        return Ok(());
    }
    let blocks = draft.entry().puzzle.map(|it| it.blocks().to_vec()).unwrap_or_default();
    let others = |is_among: &dyn Fn(&Block) -> bool| {
        let firsts =
            blocks.iter().filter(|it| it.is_first_of_name() && it.name != name && is_among(it));
        Vec::from_iter(firsts.map(|it| it.name.clone()))
    };
    let own_colour = blocks.iter().find(|it| it.name == name).and_then(|it| it.colour);
    let without_it = |word: &str| match word {
        _ if word == name => Some(Vec::new()),
        _ if blocks.iter().any(|it| it.name == word) => None,
        _ if wording.is_none() && Keyword::All.matches(word) => Some(others(&|_| true)),
        _ => own_colour
            .filter(|&it| written_colour(word) == Some(it))
            .map(|_| others(&|it| it.colour == own_colour)),
    };
    substitute_in(draft, |statement| family.iter().any(|&it| statement.is(it)), &without_it);
    if let Some(wording) = wording.filter(|_| holds(draft) != Some(true)) {
        enlist(draft, wording, name);
    }
    // If the draft is invalid, it is for the repair to say why.
    if holds(draft) == Some(false) { Err(FROM_DEFAULTS.to_owned()) } else { Ok(()) }
}

pub fn set_axes(draft: &mut Draft, name: &str, axes: Axes) -> Outcome {
    set(draft, name, AXES, Some([axes.name(), ""]), &|class, _| class.axes == axes)
}

fn name_at(puzzle: &Puzzle, at: Spot) -> Outcome<&str> {
    Ok(&puzzle.blocks()[block_at(puzzle, at)?].name)
}

pub fn colour(draft: &mut Draft, puzzle: &Puzzle, at: Spot, word: Option<&str>) -> Outcome {
    let colour =
        word.map(|it| Colour::from_name(it).ok_or("There is no such colour.")).transpose()?;
    let header = colour.map(|it| format!("colour {}", colour_word(it)));
    let wording = header.as_deref().map(|it| [it, ""]);
    set(draft, name_at(puzzle, at)?, &[Keyword::Colour], wording, &|_, block| {
        block.colour == colour
    })
}

pub fn of_block(draft: &mut Draft, puzzle: &Puzzle, at: Spot, rule: &str, is_on: bool) -> Outcome {
    let name = name_at(puzzle, at)?;
    if let Some(axes) = Axes::from_name(rule) {
        return set_axes(draft, name, axes);
    }
    if Keyword::among(MOTION, rule).is_some() {
        return set(draft, name, MOTION, Some([rule, ""]), &|class, _| class.motion.name() == rule);
    }
    let (keyword, has) = SWITCHES
        .into_iter()
        .find(|(keyword, _)| keyword.text() == rule)
        .ok_or("There is no such rule.")?;
    if keyword == Keyword::Gate && !puzzle.board().has(slide_model::Terrain::Gate) {
        return Err("The board has no gate yet.".to_owned());
    }
    set(draft, name, &[keyword], is_on.then_some([rule, ""]), &|class, _| has(class) == is_on)
}

pub fn lock(draft: &mut Draft, puzzle: &Puzzle, at: Spot, until: Option<&str>) -> Outcome {
    let name = name_at(puzzle, at)?;
    set(draft, name, &[Keyword::Lock], None, &|class, _| class.locks.is_empty())?;
    let Some(condition) = until else { return Ok(()) };
    if !condition.split(' ').all(is_name) {
        return Err("There is no such condition.".to_owned());
    }
    enlist(draft, ["lock", &format!("until {condition} out")], name);
    Ok(())
}

pub fn of_board(draft: &mut Draft, rule: &str, is_on: bool) -> Outcome {
    let keyword =
        Keyword::among(&[Keyword::Tilt, Keyword::Wrap], rule).ok_or("There is no such rule.")?;
    let edits = draft.own_of(&[keyword]).map(|it| draft.replacement(it, &[])).collect();
    draft.edit(edits);
    match (is_on, draft.0.defaults().iter().any(|it| it.is(keyword))) {
        (true, false) => draft.add(keyword.text()),
        (false, true) => return Err(FROM_DEFAULTS.to_owned()),
        _ => {}
    }
    Ok(())
}

/// The metric becomes the puzzle's own. Any others that it lists stay.
pub fn metric(draft: &mut Draft, name: &str) -> Outcome {
    let metric = Metric::from_name(name).ok_or("There is no such metric.")?;
    let Some(Statement { span, kind: StatementKind::Moves(old), .. }) =
        draft.own_of(&[Keyword::Moves]).next()
    else {
        draft.add(&format!("moves {metric}"));
        return Ok(());
    };
    let others =
        old.iter().map(|it| it.value.text()).filter(|&it| it != metric.name() && old.len() > 1);
    let words = Vec::from_iter(["moves", metric.name()].into_iter().chain(others));
    draft.edit(vec![Edit::replace(*span, words.join(" "))]);
    Ok(())
}

pub fn name(draft: &mut Draft, name: &str) -> Outcome {
    if name.trim().is_empty() {
        return Err("A name cannot be empty.".to_owned());
    }
    let (first, line) = (&draft.own()[0], format!("puzzle {}", quoted(&printable(name.trim()))));
    let edit = match first.is(Keyword::Puzzle) {
        true => Edit::replace(first.span, line),
        false => Edit::insert(first.span.start, line + "\n"),
    };
    draft.edit(vec![edit]);
    Ok(())
}
