//! The features of `slide-ide`, as JSON.

use std::collections::HashMap;

use serde_json::{Value, json};
use slide_ide::{
    DeferredEdit, Ide, OnwardSearch, Play, Preview, Remedy, SearchResults, Snapshot, Span,
    TokenKind, full_message,
};
use slide_syntax::normalized;

use crate::offsets::Offsets;
use crate::request::{Feature, Played};
use crate::searches::Searches;

const BEYOND_THE_PAGE: &str = "this page can search no further, so try a smaller puzzle, or save this one and check it with slidec itself";

pub struct Features<'a> {
    pub snapshot: &'a Snapshot,
    pub offsets: Offsets<'a>,
    pub searches: &'a mut Searches,
}

impl Features<'_> {
    pub fn answer(&mut self, feature: Feature) -> Value {
        let byte = |units| self.offsets.byte(units);
        let result = match feature {
            Feature::Tokens { from, to } => Some(self.tokens(Span::new(byte(from), byte(to)))),
            Feature::Check { at } => Some(self.check(byte(at))),
            Feature::Hover { at } => self.hover(byte(at)),
            Feature::Complete { at } => Some(self.complete(byte(at))),
            Feature::Actions { at } => Some(self.actions(byte(at))),
            Feature::Edit { edit } => self.edit(&edit),
            Feature::Format => self.ide().format().map(|it| self.offsets.changes(&it)),
            Feature::Preview { at } => self.preview(byte(at)),
            Feature::Titles => Some(self.titles()),
            Feature::Draw { puzzle, gesture } => {
                self.edit(&DeferredEdit::of_gesture(puzzle, gesture))
            }
            Feature::Standing { at } => self.standing(byte(at)),
            Feature::Harder { puzzle } => self.harder(puzzle),
            Feature::Map { puzzle } => self.map(puzzle),
            Feature::Plan(played) => self.plan(&played),
            Feature::FewestLeft(played) => self.fewest_left(&played),
            Feature::InsertPlayed(played) => self.insert_played(&played),
        };
        result.unwrap_or_default()
    }

    fn ide(&self) -> Ide<'_> {
        Ide { snapshot: self.snapshot, results: self.searches }
    }

    fn tokens(&self, within: Span) -> Value {
        let mut colours_by_puzzle = HashMap::new();
        let tokens = self.ide().semantic_tokens(within).into_iter().map(|token| {
            let kind = match token.kind {
                TokenKind::Comment => "comment",
                TokenKind::Keyword => "keyword",
                TokenKind::String => "string",
                TokenKind::Number => "number",
                TokenKind::Directions => "directions",
                TokenKind::Wall => "wall",
                TokenKind::Gap => "gap",
                TokenKind::Gate => "gate",
                TokenKind::Block { colour } => {
                    let on_board = self.snapshot.puzzle_at(token.span.start).and_then(|puzzle| {
                        let colours = colours_by_puzzle
                            .entry(puzzle)
                            .or_insert_with(|| self.ide().board_colours(puzzle));
                        colours.get(&*normalized(&self.snapshot.text()[token.span])).copied()
                    });
                    let (colour, is_dark) =
                        on_board.unwrap_or((slide_ide::block_hues()[colour].rgb(), false));
                    return self.offsets.ranged(
                        token.span,
                        json!({ "kind": "block", "colour": colour, "isDark": is_dark, "isOnBoard": on_board.is_some() }),
                    );
                }
            };
            self.offsets.ranged(token.span, json!({ "kind": kind }))
        });
        tokens.collect()
    }

    fn check(&mut self, cursor: u32) -> Value {
        let Self { snapshot, offsets, .. } = *self;
        for puzzle in snapshot.puzzle_at(cursor).into_iter().chain(snapshot.puzzles()) {
            if let Some(query) = snapshot.check_query(puzzle) {
                self.searches.run(query);
            }
        }
        let found = self.ide().diagnostics().into_iter().map(|it| {
            let severity = if it.is_error() { "error" } else { "warning" };
            let help = matches!(it.remedy, Some(Remedy::RaiseTimeLimit | Remedy::RaiseMemoryLimit)).then_some(BEYOND_THE_PAGE);
            let fixes = it.fixes.iter().map(|fix| json!({ "title": fix.title, "changes": offsets.changes(&fix.edits) }));
            offsets.ranged(it.span(), json!({ "severity": severity, "message": full_message(&it, help), "fixes": Value::from_iter(fixes) }))
        });
        let counts = self.ide().inlay_hints((0..snapshot.text().len()).into());
        let counts = counts
            .iter()
            .map(|hint| json!({ "at": offsets.units(hint.offset), "label": hint.label }));
        json!({ "diagnostics": Value::from_iter(found), "counts": Value::from_iter(counts) })
    }

    fn hover(&mut self, at: u32) -> Option<Value> {
        for query in self.ide().hover(at)?.queries {
            self.searches.run(&query);
        }
        let hover = self.ide().hover(at)?;
        Some(self.offsets.ranged(hover.span, json!({ "markdown": hover.markdown })))
    }

    fn complete(&self, at: u32) -> Value {
        let found = self.ide().completions(at);
        let items =
            found.items.iter().map(|it| json!({ "label": it.text, "markdown": it.documentation }));
        self.offsets.ranged(found.replaced, json!({ "items": Value::from_iter(items) }))
    }

    fn actions(&mut self, at: u32) -> Value {
        if let Some(query) = self.ide().query_before_actions(at, false) {
            self.searches.run(&query);
        }
        let offered = self.ide().actions(Span::at(at)).into_iter();
        offered.map(|it| json!({ "title": it.title, "isFix": it.diagnostic.is_some(), "edit": it.edit })).collect()
    }

    fn edit(&mut self, edit: &DeferredEdit) -> Option<Value> {
        let prepared = edit.prepare(self.snapshot)?;
        let is_ready = prepared.queries.iter().all(|query| self.searches.run(query))
            && prepared.follow_up(self.searches).is_none_or(|query| self.searches.run(&query));
        is_ready.then(|| match prepared.resolve(self.snapshot, self.searches) {
            Ok(edits) => json!({ "changes": self.offsets.changes(&edits) }),
            Err(why) => json!({ "refusal": why }),
        })
    }

    fn preview(&self, at: u32) -> Option<Value> {
        let Preview { puzzle, title, board } = self.ide().preview(at)?;
        Some(
            json!({ "puzzle": puzzle, "title": title, "board": board.as_ref().ok(), "problem": board.as_ref().err() }),
        )
    }

    fn titles(&self) -> Value {
        self.ide()
            .titles()
            .into_iter()
            .map(|(at, title)| json!({ "at": self.offsets.units(at), "title": title }))
            .collect()
    }

    fn standing(&self, at: u32) -> Option<Value> {
        Some(json!(self.ide().standing(self.snapshot.puzzle_at(at).unwrap_or(0))?))
    }

    fn harder(&mut self, puzzle: usize) -> Option<Value> {
        let harder = match self.ide().harder(puzzle) {
            Ok(harder) => harder,
            Err(why) => return Some(json!({ "refusal": why })),
        };
        self.searches.run(&harder.query).then(|| {
            match harder.suggestions(self.snapshot, self.searches) {
                Ok(suggestions) => json!(suggestions),
                Err(why) => json!({ "refusal": why }),
            }
        })
    }

    fn map(&mut self, puzzle: usize) -> Option<Value> {
        let search = self.ide().map(puzzle)?;
        Some(json!(search.run(self.searches.patient_solver()?)))
    }

    fn replay(&self, Played { puzzle, steps, method, .. }: &Played) -> Option<Play> {
        self.ide().play(*puzzle, steps, method.as_deref())
    }

    fn plan(&mut self, played: &Played) -> Option<Value> {
        let play = self.replay(played)?;
        Some(json!(play.plan(&self.search(play.plan_searches())?)?))
    }

    fn fewest_left(&mut self, played: &Played) -> Option<Value> {
        let play = self.replay(played)?;
        Some(
            self.search(play.fewest_left_searches())?
                .fewest_left_given(played.planned_moves)
                .into(),
        )
    }

    /// `None` if a search has been left for another request.
    fn search(&mut self, mut onward: OnwardSearch) -> Option<OnwardSearch> {
        while let Some(query) = onward.query() {
            let is_answered = self.searches.run(&query);
            onward.record(is_answered.then(|| self.searches.findings(query.puzzle_id))?);
        }
        Some(onward)
    }

    fn insert_played(&self, played: &Played) -> Option<Value> {
        Some(match self.replay(played)?.insert_as_solution(self.snapshot, self.searches) {
            Ok(edit) => json!({ "changes": self.offsets.changes(&[edit]) }),
            Err(why) => json!({ "refusal": why }),
        })
    }
}
