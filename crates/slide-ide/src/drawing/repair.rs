//! Repairs the errors that follow from a gesture and have one cure, such as a rule for a block that has gone.

use slide_check::Code;
use slide_syntax::normalized;

use super::draft::{Draft, Outcome};
use super::{lists, targets};

/// Claims and solutions are left alone, since only a search can bring them up to date.
pub fn repair(draft: &mut Draft) -> Outcome {
    let mut tried = Vec::new();
    loop {
        let entry = draft.entry();
        let error =
            entry.diagnostics.iter().find(|it| it.is_error()).filter(|_| entry.puzzle.is_none());
        let cure = error.map(|it| (it.code, normalized(&draft.text()[it.span()]).into_owned()));
        let Some((code, word)) = cure.filter(|it| !tried.contains(it)) else {
            return draft.puzzle().map(drop);
        };
        match code {
            Code::UnknownBlock => {
                lists::forget(draft, &word);
                targets::forget(draft, &word);
            }
            Code::SquareLengthwise => lists::enlist(draft, ["free", ""], &word),
            Code::SplitBlock => lists::enlist(draft, ["joined", ""], &word),
            // A gate is most often the door of the block that the target wants.
            Code::NoGateRule => {
                draft.add(&format!("gate {}", wanted_block(draft).as_deref().unwrap_or("all")));
            }
            _ => {}
        }
        tried.push((code, word));
    }
}

fn wanted_block(draft: &Draft) -> Option<String> {
    use slide_syntax::tree::{Place, StatementKind, TargetForm};
    draft.own().iter().chain(draft.0.defaults()).find_map(|statement| match &statement.kind {
        StatementKind::Target(TargetForm::Conditions(all))
            if !matches!(all[0].place.value, Place::AllOut) =>
        {
            Some(draft.text()[all[0].name].to_owned())
        }
        _ => None,
    })
}
