//! The statements that give a puzzle's blocks their labels, colours and move rules.

use std::collections::{BTreeMap, BTreeSet, HashSet};

use slide_model::{
    Axes, Block, CellSet, Class, Colour, Condition, Grid, Label, Motion, NO_PUSH_LIMIT, Puzzle,
    Wrap, is_numbered_tile,
};
use slide_syntax::names_out;

use crate::barriers::{cell_statements, exit_place, fence_statements};
use crate::board::grid;

/// `shown` are the names that the target mentions.
pub fn rule_statements(puzzle: &Puzzle, shown: &HashSet<&str>) -> Vec<String> {
    let firsts = puzzle.blocks().iter().filter(|block| block.is_first_of_name()).collect();
    let writer = RuleWriter { puzzle, firsts };
    [
        writer.labels(shown),
        writer.looks(),
        writer.movement(),
        writer.groups(),
        writer.barriers(),
        writer.ways_out(),
    ]
    .concat()
}

/// How a statement writes a colour.
pub fn colour_word(colour: Colour) -> String {
    match colour {
        Colour::Named(_) => colour.to_string(),
        Colour::Rgb(_) => format!("\"{colour}\""),
    }
}

struct RuleWriter<'a> {
    puzzle: &'a Puzzle,
    /// The first block of each name.
    firsts: Vec<&'a Block>,
}

impl RuleWriter<'_> {
    fn class(&self, block: &Block) -> &Class {
        &self.puzzle.classes()[block.class]
    }

    /// The keyword and the names, unless the rule covers no block.
    fn rule(&self, keyword: &str, covers: impl Fn(&Block) -> bool) -> Option<String> {
        let names =
            Vec::from_iter(self.firsts.iter().filter(|it| covers(it)).map(|it| it.name.as_str()));
        let is_all = names.len() > 1 && names.len() == self.firsts.len();
        (!names.is_empty()).then(|| {
            format!("{keyword} {}", if is_all { "all".to_owned() } else { names.join(" ") })
        })
    }

    /// The same for a rule of a class, with a colour in place of the names if it stands for just those.
    fn class_rule(&self, keyword: &str, covers: impl Fn(&Class) -> bool) -> Option<String> {
        let covers = |block: &Block| covers(self.class(block));
        let stands_for_them = |&colour: &Colour| {
            self.firsts.iter().all(|it| covers(it) == (it.colour == Some(colour)))
                && self.firsts.iter().all(|it| it.name != colour_word(colour))
        };
        match self.firsts.iter().find(|it| covers(it))?.colour.filter(stands_for_them) {
            Some(colour) => Some(format!("{keyword} {}", colour_word(colour))),
            None => self.rule(keyword, covers),
        }
    }

    /// The different values that the classes have.
    fn each<'s, T: Ord, I: IntoIterator<Item = T>>(
        &'s self,
        values: impl Fn(&'s Class) -> I,
    ) -> BTreeSet<T> {
        self.puzzle.classes().iter().flat_map(values).collect()
    }

    fn labels(&self, shown: &HashSet<&str>) -> Vec<String> {
        let numbered =
            self.firsts.iter().all(|it| is_numbered_tile(&it.name, &self.class(it).shape));
        let has_label = |block: &Block| {
            numbered || shown.contains(block.name.as_str()) || self.class(block).matches
        };
        let has_no_labels = self.firsts.iter().all(|block| block.label == Label::Unlabeled);
        let needs_unlabeled = has_no_labels && self.firsts.iter().any(|it| has_label(it));
        let rules = [
            self.rule("tiles", |block| block.ordinal.is_some()),
            self.rule("joined", |block| self.class(block).shape.parts().len() > 1),
            self.rule("labeled", |block| block.label == Label::Named && !has_label(block)),
            self.rule("unlabeled", |it| {
                needs_unlabeled || it.label == Label::Unlabeled && has_label(it)
            }),
        ];
        let mut groups: BTreeMap<usize, Vec<&str>> = BTreeMap::new();
        for block in &self.firsts {
            if let Label::Group(group) = block.label {
                groups.entry(group).or_default().push(&block.name);
            }
        }
        let groups = groups.into_values().map(|names| format!("alike {}", names.join(" ")));
        rules.into_iter().flatten().chain(groups).collect()
    }

    /// The layers and the colours.
    fn looks(&self) -> Vec<String> {
        let blocks = self.puzzle.blocks();
        let layers = blocks
            .iter()
            .filter_map(|it| Some(format!("hide {} in {}", blocks[it.inner?].name, it.name)));
        let colours = BTreeSet::from_iter(blocks.iter().filter_map(|block| block.colour));
        let rule = |colour| {
            self.rule(&format!("colour {}", colour_word(colour)), |it| it.colour == Some(colour))
        };
        layers.chain(colours.into_iter().filter_map(rule)).collect()
    }

    fn movement(&self) -> Vec<String> {
        let mut rules = Vec::new();
        if self.puzzle.classes().iter().all(Class::is_lengthwise) {
            rules.extend(self.rule("lengthwise", |_| true));
        } else {
            let limited = Axes::ALL.into_iter().filter(|&axes| axes != Axes::Free);
            rules.extend(
                limited.filter_map(|axes| self.class_rule(axes.name(), |it| it.axes == axes)),
            );
        }
        rules.extend(self.class_rule("gate", |class| class.passes_gates));
        for motion in [Motion::Glide, Motion::Dock] {
            rules.extend(self.class_rule(motion.name(), |class| class.motion == motion));
        }
        rules
    }

    /// The rules by which a step moves several blocks.
    fn groups(&self) -> Vec<String> {
        let board = self.puzzle.board();
        let wrap = match board.wrap() {
            Wrap { rows: true, columns: true } => Some("wrap"),
            Wrap { rows: true, .. } => Some("wrap rows"),
            Wrap { columns, .. } => columns.then_some("wrap columns"),
        };
        let of_board = [board.tilts().then_some("tilt"), wrap].map(|rule| rule.map(String::from));
        let push = |limit: u16| {
            let rule = self.class_rule("push", |class| class.push_limit == limit)?;
            Some(if limit == NO_PUSH_LIMIT { rule } else { format!("{rule} up to {limit}") })
        };
        let pushes =
            self.each(|class| Some(class.push_limit).filter(|&it| it > 0)).into_iter().map(push);
        let others = [
            self.class_rule("passive", |class| class.is_passive),
            self.class_rule("fall", |class| class.falls.is_some()),
            self.class_rule("match", |class| class.matches),
        ];
        of_board.into_iter().chain(pushes).chain(others).flatten().collect()
    }

    fn barriers(&self) -> Vec<String> {
        let board = self.puzzle.board();
        let mut rules = fence_statements(board.fences());
        rules.extend(cell_statements("stop at", board.stops()));
        for closed in self.each(|class| Some(&class.closed).filter(|it| !it.is_empty())) {
            let cells =
                Grid::from_fn(board.size(), |cell| if closed.contains(cell) { "#" } else { "." });
            let header = self.class_rule("confine", |class| class.closed == *closed);
            rules.extend(
                header.map(|it| grid(&it, &Vec::from_iter(cells.rows().map(<[&str]>::to_vec)))),
            );
        }
        rules
    }

    /// The exits and the holes, and the locks that wait for blocks to use them.
    fn ways_out(&self) -> Vec<String> {
        let (board, mut rules) = (self.puzzle.board(), Vec::new());
        for exit in self.each(|class| &class.exits) {
            let when =
                exit.when.map(|it| format!(" when {}", self.condition(it))).unwrap_or_default();
            let header = self.class_rule("exit", |class| class.exits.contains(exit));
            rules.extend(
                header.map(|it| format!("{it} at {}{when}", exit_place(*exit, board.size()))),
            );
        }
        let mut holes: BTreeMap<String, Vec<_>> = BTreeMap::new();
        for cell in board.holes().iter() {
            let header = self.class_rule("hole", |class| class.holes.contains(cell));
            holes.entry(header.unwrap_or_else(|| "hole".to_owned())).or_default().push(cell);
        }
        for (header, cells) in holes {
            rules.extend(cell_statements(&format!("{header} at"), &CellSet::from_iter(cells)));
        }
        for lock in self.each(|class| &class.locks) {
            let header = self.rule("lock", |block| self.class(block).locks.contains(lock));
            rules.extend(header.map(|it| format!("{it} until {}", self.condition(*lock))));
        }
        rules
    }

    fn condition(&self, condition: Condition) -> String {
        match condition {
            Condition::AnyOut(count) => format!("any {count} out"),
            Condition::OddOut => "odd out".to_owned(),
            Condition::EvenOut => "even out".to_owned(),
            Condition::KeysOut(keys) => names_out(&self.puzzle.key_names(keys).join(" ")),
        }
    }
}
