//! Lowers the rules by which a step moves several blocks: `push`, `passive`, `tilt`, `wrap`, `fall` and `match`.

use slide_model::{
    BlockSpec, Board, Cell, Direction, Effect, Game, NO_PUSH_LIMIT, Puzzle, Terrain, Wrap,
};
use slide_syntax::tree::StatementKind;
use slide_syntax::{Edit, Fix, Keyword, Span};
use slide_write::{board_cells, insertion_after};

use super::context::Lowering;
use super::drawn_board::DrawnBoard;
use super::rules::ResolvedRule;
use crate::code::Code;
use crate::describe::quoted_name;
use crate::diagnostic::Diagnostic;

/// The lists are by name. Three of them hold the word that gives a name the rule.
pub struct GroupRules {
    push_limits: Vec<u16>,
    passive: Vec<Option<Span>>,
    falling: Vec<Option<Span>>,
    matching: Vec<Option<Span>>,
    wrap: Wrap,
    tilts: bool,
}

impl GroupRules {
    pub fn add_to_block(&self, name_id: usize, spec: &mut BlockSpec) {
        spec.class.push_limit = self.push_limits[name_id];
        spec.class.is_passive = self.passive[name_id].is_some();
        spec.class.falls = self.falling[name_id].map(|_| Direction::Down);
        spec.class.matches = self.matching[name_id].is_some();
        if spec.class.matches {
            spec.label = slide_model::Label::Named;
        }
    }

    pub fn add_to_board(&self, board: Board) -> Board {
        board.with_wrap(self.wrap).with_tilt(self.tilts)
    }
}

impl Lowering<'_> {
    pub(super) fn lower_group_rules(&mut self, drawn_board: &DrawnBoard) -> GroupRules {
        let pushes = self.resolve_rules(drawn_board, &[Keyword::Push]);
        let limit = |rule: ResolvedRule| match self
            .scope
            .all()
            .find(|it| it.span == rule.statement)
            .map(|it| &it.kind)
        {
            // No board has so many blocks that the cap could matter.
            Some(StatementKind::Push(push)) if let Some(number) = push.limit => {
                self.text[number].parse().unwrap_or(NO_PUSH_LIMIT)
            }
            _ => NO_PUSH_LIMIT,
        };
        let push_limits = pushes.into_iter().map(|rule| rule.map_or(0, limit)).collect();
        let [passive, falling, matching] = [Keyword::Passive, Keyword::Fall, Keyword::Match]
            .map(|rule| self.mentions(drawn_board, rule));

        let mut rules = GroupRules {
            push_limits,
            passive,
            falling,
            matching,
            wrap: Wrap::default(),
            tilts: false,
        };
        for statement in self.scope.all() {
            let StatementKind::BoardRule(lines) = statement.kind else { continue };
            self.used_spans.push(statement.span);
            self.note_rule_in_use(statement);
            rules.tilts |= statement.is(Keyword::Tilt);
            rules.wrap.rows |= statement.is(Keyword::Wrap) && lines != Some(Keyword::Columns);
            rules.wrap.columns |= statement.is(Keyword::Wrap) && lines != Some(Keyword::Rows);
        }
        rules
    }

    /// For each name, a word that gives it this rule, whose lines add up.
    fn mentions(&mut self, drawn_board: &DrawnBoard, rule: Keyword) -> Vec<Option<Span>> {
        let mut mentions = vec![None; drawn_board.names.len()];
        for statement in self.scope.all().filter(|statement| statement.is(rule)) {
            for (name_id, mention) in self.covered(drawn_board, statement) {
                mentions[name_id] = Some(mention);
                self.used_spans.push(mention);
                self.note_rule_in_use(statement);
            }
        }
        mentions
    }

    /// Whether the board is meant to need no empty cell.
    pub(super) fn turns_lines(&self) -> bool {
        [Keyword::Wrap, Keyword::Push]
            .into_iter()
            .all(|rule| self.scope.all().any(|it| it.is(rule)))
    }

    /// Reports the first block that cannot wrap or match. The specs are by name.
    pub(super) fn check_group_rules(
        &mut self,
        drawn_board: &DrawnBoard,
        rules: &GroupRules,
        labels: &[Option<ResolvedRule>],
        specs: &[Vec<BlockSpec>],
    ) {
        let wrap = self.rules_in_use.iter().find(|it| it.0 == Keyword::Wrap).map(|it| it.1);
        let misfit = |(name_id, specs): (usize, &Vec<BlockSpec>)| {
            let BlockSpec { name, class, .. } = &specs[0];
            let (shown, is_large) = (quoted_name(name), !class.shape.is_single());
            let error = if let Some(wrap) = wrap.filter(|_| is_large) {
                let message = format!("only 1×1 blocks can wrap, and {shown} is larger");
                Diagnostic::new(Code::IncompatibleRules, message, wrap, "this rule")
            } else if is_large {
                Diagnostic::new(
                    Code::BadMatch,
                    format!("{shown} is too large to match"),
                    rules.matching[name_id]?,
                    "only tiles match",
                )
            } else {
                let label = labels[name_id].filter(|it| {
                    it.keyword != Keyword::Labeled && !Keyword::All.matches(&self.text[it.mention])
                })?;
                let message =
                    format!("{shown} matches by its name, so it cannot be `{}`", label.keyword);
                let error = Diagnostic::new(
                    Code::BadMatch,
                    message,
                    rules.matching[name_id]?,
                    "it matches",
                );
                return Some(
                    error
                        .also(label.mention, "but here it loses its label")
                        .help("give one name to all the tiles that match each other"),
                );
            };
            let tiles = format!("tiles {name}");
            Some(
                error
                    .also(drawn_board.span_of(name_id), format!("this is {}", class.shape))
                    .help(format!("if each cell is a block of its own, write `{tiles}`"))
                    .fix(Fix::new(
                        "make each cell a tile",
                        [insertion_after(self.text, drawn_board.statement, &tiles)],
                    )),
            )
        };
        let error = specs.iter().enumerate().find_map(misfit);
        self.diagnostics.extend(error);
    }

    /// Reports a start in which something would fall or match.
    pub(super) fn check_settled(&mut self, puzzle: &Puzzle, drawn_board: &DrawnBoard) {
        let Some(mut game) = puzzle.settles().then(|| Game::new(puzzle)) else { return };
        let error = |block: usize, verb: &str| {
            let cell = puzzle.start()[block] + puzzle.class_of(block).shape.cells()[0];
            let message = format!(
                "{} would {verb} before the first step",
                quoted_name(&puzzle.blocks()[block].name)
            );
            Diagnostic::new(
                Code::UnsettledStart,
                message,
                drawn_board.cells[cell],
                "this is not at rest",
            )
            .help("draw the board as it is once nothing falls or matches")
        };
        let transition = match game.settling() {
            Ok(transition) => transition,
            Err(slide_model::Obstacle::WrongHole(block, _)) => {
                return self.diagnostics.push(error(block, "fall onto a hole"));
            }
            Err(_) => return,
        };
        let Some(first) = transition.shifts().first() else { return };
        game.redo(&transition);
        let (size, cells) = (puzzle.board().size(), board_cells(&game).concat());
        let is_drawable = |cell: Cell| {
            game.occupant(cell).is_none() || puzzle.board().terrain(cell) != Terrain::Gate
        };
        let start = Game::new(puzzle);
        let redraw = |cell: Cell| {
            Edit::replace(
                drawn_board.cells[cell],
                if game.occupant(cell).is_some() {
                    cells[size.index(cell)]
                } else {
                    drawn_board.gap_symbol
                },
            )
        };
        let edits =
            size.cells().filter(|&cell| game.occupant(cell) != start.occupant(cell)).map(redraw);
        let fix = size.cells().all(is_drawable).then(|| Fix::new("let the blocks settle", edits));
        self.diagnostics.push(
            error(first.block, if first.effect == Effect::Matches { "match" } else { "fall" })
                .fixes(fix),
        );
    }
}
