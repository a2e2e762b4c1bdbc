//! From the names on the board to blocks, with their labels and rules.

use std::cmp::Ordering;
use std::collections::{BTreeMap, HashMap};

use slide_model::{Axes, BlockSpec, Cell, Class, Label, Puzzle, Shape, Terrain, is_numbered_tile};
use slide_syntax::{Edit, Fix, Keyword, Span, listed, truncated};

use super::Lowering;
use super::board::Picture;
use super::rules::{AXES, GROUPING, LABELS, Ruling};
use super::target::Sketch;
use crate::{Code, Diagnostic};

/// The blocks that one name stands for: one, or a tile for each cell.
struct Cut {
    shape: Shape,
    corners: Vec<Cell>,
}

impl Lowering<'_> {
    pub(super) fn blocks(&mut self, picture: &Picture, targets: &[Sketch]) -> Option<Puzzle> {
        let (grouping, labels, axes, passes) = self.flawless(|this| {
            let [grouping, labels, axes] =
                [GROUPING, LABELS, AXES].map(|family| this.rulings(picture, family));
            (grouping, labels, axes, this.gate_passes(picture))
        })?;
        let cuts = self.flawless(|this| {
            if passes.is_none() && picture.board.has(Terrain::Gate) {
                this.diagnostics.push(this.no_gate_rule(picture));
            }
            (0..grouping.len())
                .map(|figure| this.cut(picture, figure, grouping[figure]))
                .collect::<Vec<Cut>>()
        })?;
        self.flawless(|this| {
            this.check_alike(picture, &cuts, &labels);
            this.check_lengthwise(picture, &cuts, &axes);
        })?;

        let numbered = (picture.figures.iter().zip(&cuts))
            .all(|(figure, cut)| is_numbered_tile(&figure.name, &cut.shape));
        let mut named = vec![numbered; cuts.len()];
        targets.iter().flat_map(Sketch::figures).for_each(|figure| named[figure] = true);

        let mut specs = Vec::with_capacity(cuts.len());
        // A group goes by its first member, so that moving its line changes nothing.
        let mut groups: HashMap<Span, usize> = HashMap::new();
        for (figure, Cut { shape, corners }) in cuts.into_iter().enumerate() {
            let label = match labels[figure] {
                Some(Ruling { keyword: Keyword::Alike, statement, .. }) => {
                    Label::Group(*groups.entry(statement).or_insert(figure))
                }
                Some(Ruling { keyword: Keyword::Labeled, .. }) => Label::Named,
                None if named[figure] => Label::Named,
                _ => Label::Unlabeled,
            };
            let axes = match axes[figure].map(|ruling| ruling.keyword) {
                Some(Keyword::Horizontal) => Axes::Horizontal,
                Some(Keyword::Vertical) => Axes::Vertical,
                Some(Keyword::Lengthwise) => longer_axis(&shape)?,
                _ => Axes::Free,
            };
            let class = Class {
                shape,
                axes,
                passes_gates: passes.as_ref().is_some_and(|passes| passes[figure]),
            };
            let name = &picture.figures[figure].name;
            let classes = std::iter::repeat_n(class, corners.len());
            specs.extend(classes.zip(corners).map(|(class, corner)| BlockSpec {
                name: name.to_string(),
                class,
                label,
                corner,
            }));
        }
        Some(Puzzle::new(picture.board.clone(), specs))
    }

    fn cut(&mut self, picture: &Picture, figure: usize, grouping: Option<Ruling>) -> Cut {
        let cells = &picture.figures[figure].cells;
        if grouping.is_some_and(|ruling| ruling.keyword == Keyword::Tiles) {
            return Cut { shape: Shape::from_cells([cells[0]]).0, corners: cells.clone() };
        }
        let (shape, corner) = Shape::from_cells(cells.iter().copied());
        if grouping.is_none()
            && !shape.is_rectangle()
            && let parts @ [_, _, ..] = &shape.parts()[..]
        {
            let firsts: Vec<Span> =
                parts.iter().map(|part| picture.cells[corner + part[0]]).collect();
            self.diagnostics.push(self.split_block(picture, figure, &firsts));
        }
        Cut { shape, corners: vec![corner] }
    }

    fn split_block(&self, picture: &Picture, figure: usize, parts: &[Span]) -> Diagnostic {
        let name = &picture.figures[figure].name;
        let shown = truncated(name);
        let message = format!("the cells of `{shown}` do not all touch");
        let error = Diagnostic::new(Code::SplitBlock, message, parts[1], "this part stands apart");
        let error = parts[2..]
            .iter()
            .fold(error.also(parts[0], "the first part"), |e, &part| e.also(part, "another part"));
        error
            .help(format!(
                "give each block its own name, or write `tiles {shown}` for separate 1×1 blocks, \
                 or `joined {shown}` for one rigid block"
            ))
            .fix(Fix::new(
                "make each cell a tile",
                [self.after_board(picture, &format!("tiles {name}"))],
            ))
            .fix(Fix::new(
                "make them one rigid block",
                [self.after_board(picture, &format!("joined {name}"))],
            ))
    }

    fn no_gate_rule(&self, picture: &Picture) -> Diagnostic {
        let gates = || {
            picture.board.open_cells().filter(|&cell| picture.board.terrain(cell) == Terrain::Gate)
        };
        let first = gates().next().map_or(picture.statement, |cell| picture.cells[cell]);
        let gap = picture.gap_symbol;
        Diagnostic::new(
            Code::NoGateRule,
            "no `gate` line says which blocks may pass",
            first,
            "`-` is a gate",
        )
        .help(format!(
            "name them, as in `gate A`, or write `{gap}` if this is an ordinary empty cell"
        ))
        .fix(Fix::new("read `-` as an empty cell", picture.rewrite(gates(), gap)))
    }

    fn check_alike(&mut self, picture: &Picture, cuts: &[Cut], labels: &[Option<Ruling>]) {
        // For each group, its first member, until the group has been faulted.
        let mut models: HashMap<Span, Option<usize>> = HashMap::new();
        for (figure, ruling) in ruled_by(labels, Keyword::Alike) {
            let model = models.entry(ruling.statement).or_insert(Some(figure));
            if let Some(first) = model.take_if(|first| cuts[*first].shape != cuts[figure].shape) {
                let shape = |figure: usize| {
                    format!(
                        "`{}` is {}",
                        truncated(&picture.figures[figure].name),
                        cuts[figure].shape
                    )
                };
                let message = "blocks of different shapes cannot be alike";
                self.diagnostics.push(
                    Diagnostic::new(Code::UnlikeShapes, message, ruling.mention, "not the shape of the first")
                        .also(picture.span_of(first), shape(first))
                        .also(picture.span_of(figure), shape(figure))
                        .help("write an `alike` line for each shape; a turned or mirrored shape is another shape"),
                );
            }
        }
    }

    fn check_lengthwise(&mut self, picture: &Picture, cuts: &[Cut], axes: &[Option<Ruling>]) {
        let mut squares: BTreeMap<Span, Vec<usize>> = BTreeMap::new();
        for (figure, ruling) in ruled_by(axes, Keyword::Lengthwise) {
            if longer_axis(&cuts[figure].shape).is_none() {
                squares.entry(ruling.mention).or_default().push(figure);
            }
        }
        for (mention, figures) in squares {
            self.diagnostics.push(self.square_lengthwise(picture, cuts, mention, &figures));
        }
    }

    /// One error for all the square blocks that one word made lengthwise.
    fn square_lengthwise(
        &self,
        picture: &Picture,
        cuts: &[Cut],
        mention: Span,
        figures: &[usize],
    ) -> Diagnostic {
        let names = || figures.iter().map(|&figure| picture.figures[figure].name.as_ref());
        let shown = listed(names().map(|name| format!("`{}`", truncated(name))), "and");
        let verb = if figures.len() == 1 { "has" } else { "have" };
        let message = format!("{shown} {verb} no longer side to slide along");
        let size = |figure: usize| format!("this is {}", cuts[figure].shape.size());
        let mut error = Diagnostic::new(
            Code::SquareLengthwise,
            message,
            picture.span_of(figures[0]),
            size(figures[0]),
        )
        .also(mention, "made lengthwise here")
        .help("make a square block `free`, `horizontal` or `vertical`; a wall is `#`");
        for &figure in &figures[1..] {
            error = error.also(picture.span_of(figure), size(figure));
        }
        if Keyword::All.matches(&self.text[mention]) && self.board_ranks_with(picture, mention) {
            error = error.fixes(["free", "horizontal", "vertical"].map(|rule| {
                let rule = format!("{rule} {}", names().collect::<Vec<&str>>().join(" "));
                Fix::new(format!("add `{}`", truncated(&rule)), [self.after_board(picture, &rule)])
            }));
        }
        let cells = figures.iter().flat_map(|&figure| &picture.figures[figure].cells).copied();
        error.fix(Fix::new(format!("read {shown} as wall"), picture.rewrite(cells, "#")))
    }

    /// Whether a list of names beside the board would outrank this `all`.
    fn board_ranks_with(&self, picture: &Picture, all: Span) -> bool {
        self.scope.is_default(all) || !self.scope.is_default(picture.statement)
    }

    fn after_board(&self, picture: &Picture, statement: &str) -> Edit {
        crate::write::insertion_after(self.text, picture.statement, statement)
    }
}

fn ruled_by(rulings: &[Option<Ruling>], keyword: Keyword) -> impl Iterator<Item = (usize, Ruling)> {
    let each = rulings.iter().enumerate();
    each.filter_map(move |(figure, ruling)| {
        Some((figure, ruling.filter(|r| r.keyword == keyword)?))
    })
}

fn longer_axis(shape: &Shape) -> Option<Axes> {
    match shape.size().columns.cmp(&shape.size().rows) {
        Ordering::Greater => Some(Axes::Horizontal),
        Ordering::Less => Some(Axes::Vertical),
        Ordering::Equal => None,
    }
}
