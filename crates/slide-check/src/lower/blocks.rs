//! Lowers the names on the board to blocks, with their labels and move rules.

use std::cmp::Ordering;
use std::collections::{BTreeMap, HashMap};

use slide_model::{
    Axes, BlockSpec, Cell, Class, Label, Motion, Puzzle, Shape, Terrain, is_numbered_tile,
};
use slide_syntax::{Edit, Fix, Keyword, Span, listed, truncated};
use slide_write::insertion_after;

use super::context::Lowering;
use super::drawn_board::{DrawnBoard, NameId, NamedCells};
use super::rules::{AXES, GROUPING, LABELS, MOTION, ResolvedRule};
use super::target::UnresolvedTarget;
use crate::code::Code;
use crate::diagnostic::Diagnostic;

/// The blocks that one name stands for: one, or a tile for each cell.
struct BlockLayout {
    shape: Shape,
    corners: Vec<Cell>,
}

impl Lowering<'_> {
    pub(super) fn lower_blocks(
        &mut self,
        drawn_board: &DrawnBoard,
        targets: &[UnresolvedTarget],
    ) -> Option<Puzzle> {
        let (
            [grouping, labels, axes, motions],
            passes,
            fences,
            regions,
            exits,
            locks,
            holes,
            stops,
            group_rules,
        ) = self.without_errors(|this| {
            (
                [GROUPING, LABELS, AXES, MOTION]
                    .map(|family| this.resolve_rules(drawn_board, family)),
                this.gate_passes(drawn_board),
                this.lower_fences(drawn_board.board.size()),
                this.lower_regions(drawn_board),
                this.lower_exits(drawn_board),
                this.lower_locks(drawn_board),
                this.lower_holes(drawn_board),
                this.lower_stops(drawn_board),
                this.lower_group_rules(drawn_board),
            )
        })?;
        let layouts = self.without_errors(|this| {
            this.check_compatibility();
            if passes.is_none() && drawn_board.board.has(Terrain::Gate) {
                this.diagnostics.push(this.no_gate_rule(drawn_board));
            }
            let mut layouts: Vec<BlockLayout> = Vec::with_capacity(grouping.len());
            for (name_id, named) in drawn_board.names.iter().enumerate() {
                layouts.push(match named.hidden_in {
                    Some((outer, _)) => BlockLayout {
                        shape: layouts[outer].shape.clone(),
                        corners: vec![Cell::HIDDEN],
                    },
                    None => this.block_layout(drawn_board, name_id, grouping[name_id]),
                });
            }
            layouts
        })?;
        self.without_errors(|this| {
            this.check_alike(drawn_board, &layouts, &labels);
            this.check_lengthwise(drawn_board, &layouts, &axes);
        })?;

        let numbered = (drawn_board.names.iter().zip(&layouts))
            .all(|(named, layout)| is_numbered_tile(&named.name, &layout.shape));
        let mut is_labeled = vec![numbered; layouts.len()];
        targets
            .iter()
            .flat_map(UnresolvedTarget::name_ids)
            .for_each(|name_id| is_labeled[name_id] = true);

        let mut specs = Vec::with_capacity(layouts.len());
        // A group is numbered by its first member, so that moving its line changes nothing.
        let mut groups: HashMap<Span, usize> = HashMap::new();
        for (name_id, BlockLayout { shape, corners }) in layouts.into_iter().enumerate() {
            let label = match labels[name_id] {
                Some(ResolvedRule { keyword: Keyword::Alike, statement, .. }) => {
                    Label::Group(*groups.entry(statement).or_insert(name_id))
                }
                Some(ResolvedRule { keyword: Keyword::Labeled, .. }) => Label::Named,
                None if is_labeled[name_id] => Label::Named,
                _ => Label::Unlabeled,
            };
            let axes = match axes[name_id].map(|rule| rule.keyword) {
                Some(Keyword::Lengthwise) => longer_axis(&shape)?,
                Some(keyword) => Axes::from_name(keyword.text())?,
                None => Axes::Free,
            };
            let class = Class {
                axes,
                passes_gates: passes.as_ref().is_some_and(|passes| passes[name_id]),
                motion: match motions[name_id].map(|rule| rule.keyword) {
                    Some(Keyword::Glide) => Motion::Glide,
                    Some(Keyword::Dock) => Motion::Dock,
                    _ => Motion::Stepwise,
                },
                closed: regions[name_id].clone(),
                exits: exits[name_id].clone(),
                holes: holes.by_name[name_id].clone(),
                locks: locks[name_id].clone(),
                key: self.key_of(name_id),
                ..Class::free(shape)
            };
            let NamedCells { name, colour, .. } = &drawn_board.names[name_id];
            let mut spec = BlockSpec {
                colour: *colour,
                ..BlockSpec::new(name.to_string(), class, label, corners[0])
            };
            group_rules.add_to_block(name_id, &mut spec);
            let copies = std::iter::repeat_n(spec, corners.len()).zip(corners);
            specs.push(Vec::from_iter(copies.map(|(spec, corner)| BlockSpec { corner, ..spec })));
        }
        self.without_errors(|this| {
            this.check_holes(drawn_board, &holes, &specs);
            this.check_keys(&specs);
            this.check_group_rules(drawn_board, &group_rules, &labels, &specs);
            this.nest(drawn_board, &mut specs);
        })?;
        let board =
            drawn_board.board.clone().with_fences(fences).with_holes(holes.all).with_stops(stops);
        let puzzle =
            Puzzle::new(group_rules.add_to_board(board), specs.into_iter().flatten().collect());
        self.without_errors(|this| this.check_fences(&puzzle, drawn_board))?;
        self.without_errors(|this| this.check_settled(&puzzle, drawn_board))?;
        Some(puzzle)
    }

    fn block_layout(
        &mut self,
        drawn_board: &DrawnBoard,
        name_id: NameId,
        grouping: Option<ResolvedRule>,
    ) -> BlockLayout {
        let cells = &drawn_board.names[name_id].cells;
        if grouping.is_some_and(|rule| rule.keyword == Keyword::Tiles) {
            return BlockLayout { shape: Shape::from_cells([cells[0]]).0, corners: cells.clone() };
        }
        let (shape, corner) = Shape::from_cells(cells.iter().copied());
        if grouping.is_none()
            && !shape.is_rectangle()
            && let parts @ [_, _, ..] = &shape.parts()[..]
        {
            let firsts: Vec<Span> =
                parts.iter().map(|part| drawn_board.cells[corner + part[0]]).collect();
            self.diagnostics.push(self.split_block(drawn_board, name_id, &firsts));
        }
        BlockLayout { shape, corners: vec![corner] }
    }

    fn split_block(&self, drawn_board: &DrawnBoard, name_id: NameId, parts: &[Span]) -> Diagnostic {
        let name = &drawn_board.names[name_id].name;
        let shown = truncated(name);
        let message = format!("the cells of `{shown}` do not all touch");
        let error =
            Diagnostic::new(Code::SplitBlock, message, parts[1], "this part is not connected");
        let error = parts[2..]
            .iter()
            .fold(error.also(parts[0], "the first part"), |e, &part| e.also(part, "another part"));
        error
            .help(format!(
                "give each block its own name, or write `tiles {shown}` for separate 1×1 blocks, \
                 or `joined {shown}` for one rigid block"
            ))
            .fix(Fix::new(
                format!("make each cell of `{shown}` a tile"),
                [self.insertion_after_board(drawn_board, &format!("tiles {name}"))],
            ))
            .fix(Fix::new(
                format!("make `{shown}` one rigid block"),
                [self.insertion_after_board(drawn_board, &format!("joined {name}"))],
            ))
    }

    fn no_gate_rule(&self, drawn_board: &DrawnBoard) -> Diagnostic {
        let gates = || {
            drawn_board
                .board
                .open_cells()
                .filter(|&cell| drawn_board.board.terrain(cell) == Terrain::Gate)
        };
        let first = gates().next().map_or(drawn_board.statement, |cell| drawn_board.cells[cell]);
        let gap = drawn_board.gap_symbol;
        Diagnostic::new(
            Code::NoGateRule,
            "no `gate` line says which blocks may pass",
            first,
            "`-` is a gate",
        )
        .help(format!(
            "name them, as in `gate A`, or write `{gap}` if this is an ordinary empty cell"
        ))
        .fix(Fix::new("read `-` as an empty cell", drawn_board.rewrite(gates(), gap)))
    }

    fn check_alike(
        &mut self,
        drawn_board: &DrawnBoard,
        layouts: &[BlockLayout],
        labels: &[Option<ResolvedRule>],
    ) {
        // For each group, its first member. It is taken out once the group has an error, so that
        // there is only one.
        let mut first_members: HashMap<Span, Option<NameId>> = HashMap::new();
        for (name_id, rule) in names_with_rule(labels, Keyword::Alike) {
            let first_member = first_members.entry(rule.statement).or_insert(Some(name_id));
            if let Some(first) =
                first_member.take_if(|first| layouts[*first].shape != layouts[name_id].shape)
            {
                let shape = |name_id: NameId| {
                    format!(
                        "`{}` is {}",
                        truncated(&drawn_board.names[name_id].name),
                        layouts[name_id].shape
                    )
                };
                let message = "blocks of different shapes cannot be alike";
                self.diagnostics.push(
                    Diagnostic::new(Code::UnlikeShapes, message, rule.mention, "not the shape of the first")
                        .also(drawn_board.span_of(first), shape(first))
                        .also(drawn_board.span_of(name_id), shape(name_id))
                        .help("write an `alike` line for each shape; a turned or mirrored shape is another shape"),
                );
            }
        }
    }

    fn check_lengthwise(
        &mut self,
        drawn_board: &DrawnBoard,
        layouts: &[BlockLayout],
        axes: &[Option<ResolvedRule>],
    ) {
        let mut squares: BTreeMap<Span, Vec<NameId>> = BTreeMap::new();
        for (name_id, rule) in names_with_rule(axes, Keyword::Lengthwise) {
            if longer_axis(&layouts[name_id].shape).is_none() {
                squares.entry(rule.mention).or_default().push(name_id);
            }
        }
        for (mention, name_ids) in squares {
            self.diagnostics.push(self.square_lengthwise(drawn_board, layouts, mention, &name_ids));
        }
    }

    /// One error for all the square blocks that one word made lengthwise.
    fn square_lengthwise(
        &self,
        drawn_board: &DrawnBoard,
        layouts: &[BlockLayout],
        mention: Span,
        name_ids: &[NameId],
    ) -> Diagnostic {
        let names = || name_ids.iter().map(|&name_id| drawn_board.names[name_id].name.as_ref());
        let shown = listed(names().map(|name| format!("`{}`", truncated(name))), "and");
        let verb = if name_ids.len() == 1 { "has" } else { "have" };
        let message = format!("{shown} {verb} no long side to slide along");
        let size = |name_id: NameId| format!("this is {}", layouts[name_id].shape.size());
        let mut error = Diagnostic::new(
            Code::SquareLengthwise,
            message,
            drawn_board.span_of(name_ids[0]),
            size(name_ids[0]),
        )
        .also(mention, "made lengthwise here")
        .help("make a square block `free`, `horizontal` or `vertical`; a wall is `#`");
        for &name_id in &name_ids[1..] {
            error = error.also(drawn_board.span_of(name_id), size(name_id));
        }
        if Keyword::All.matches(&self.text[mention])
            && self.rule_at_board_overrides(drawn_board, mention)
        {
            error = error.fixes(["free", "horizontal", "vertical"].map(|rule| {
                let rule = format!("{rule} {}", names().collect::<Vec<&str>>().join(" "));
                Fix::new(
                    format!("add `{}`", truncated(&rule)),
                    [self.insertion_after_board(drawn_board, &rule)],
                )
            }));
        }
        let cells = name_ids.iter().flat_map(|&name_id| &drawn_board.names[name_id].cells).copied();
        error.fix(Fix::new(format!("read {shown} as wall"), drawn_board.rewrite(cells, "#")))
    }

    /// Whether a list of names beside the board would outrank this `all`.
    fn rule_at_board_overrides(&self, drawn_board: &DrawnBoard, all: Span) -> bool {
        self.scope.is_default(all) || !self.scope.is_default(drawn_board.statement)
    }

    fn insertion_after_board(&self, drawn_board: &DrawnBoard, statement: &str) -> Edit {
        insertion_after(self.text, drawn_board.statement, statement)
    }
}

fn names_with_rule(
    rules: &[Option<ResolvedRule>],
    keyword: Keyword,
) -> impl Iterator<Item = (NameId, ResolvedRule)> {
    let each = rules.iter().enumerate();
    each.filter_map(move |(name_id, rule)| Some((name_id, rule.filter(|r| r.keyword == keyword)?)))
}

fn longer_axis(shape: &Shape) -> Option<Axes> {
    match shape.size().columns.cmp(&shape.size().rows) {
        Ordering::Greater => Some(Axes::Horizontal),
        Ordering::Less => Some(Axes::Vertical),
        Ordering::Equal => None,
    }
}
