//! Tiles that slide sideways, fall and match, and must all be cleared, as in Vexed.
//!
//! A state is a few bitboards. Together they give each cell the number of its tile's kind, or 0.

mod bits;
mod bound;

use slide_model::{Direction, Game, Puzzle, Route, Size, Step};

use self::bits::Bits;
use self::bound::KindBound;
use super::astar::{Domain, Outcome, SearchSetup};
use crate::proofs::MatchingTiles;

const PLANES: usize = 4;
const MAX_KINDS: usize = (1 << PLANES) - 1;

pub struct MatchingBoard<'a>(MatchingTiles<&'a Puzzle>);

impl<'a> MatchingBoard<'a> {
    /// `None` unless the target is just to clear a board that fits a bitboard.
    pub fn of(puzzle: &'a Puzzle) -> Option<Self> {
        let (proof, size) = (MatchingTiles::new(puzzle)?, puzzle.board().size());
        let [goal] = &puzzle.target()?.goals[..] else { return None };
        let suits = goal.out_quotas().into_values().eq(puzzle.members().iter().map(Vec::len))
            && goal.requirements.len() == puzzle.blocks().len()
            && goal.floating.is_none()
            && puzzle.classes().len() <= MAX_KINDS
            && size.area() <= u128::BITS as usize
            && size.columns < 64;
        suits.then_some(Self(proof))
    }

    pub fn search(&self, run: SearchSetup) -> Outcome<Route> {
        match self.0.board().size().area() <= u64::BITS as usize {
            true => self.search_with::<u64, 64>(run),
            false => self.search_with::<u128, 128>(run),
        }
    }

    fn search_with<B: Bits, const CELLS: usize>(&self, run: SearchSetup) -> Outcome<Route> {
        let (puzzle, size) = (*self.0, self.0.board().size());
        let mut domain = Matching {
            tray: Tray::<B>::of(puzzle),
            words: B::WORDS
                * (puzzle.classes().len() + 1).next_power_of_two().ilog2().max(1) as usize,
            kinds: puzzle.classes().len(),
            bound: KindBound::<B, CELLS>::new(puzzle.board()),
        };
        let mut game = Game::new(puzzle);
        let mut tiles = Tiles::of(&game);
        let start = tiles.packed();
        let start = &start[..domain.words];
        let Some(path) = run.path(&mut domain, start)? else { return Ok(None) };

        let mut route = Route::default();
        for state in &path[1..] {
            let (before, after) = (tiles, Tiles::unpacked(state));
            let step = domain
                .tray
                .moves(before)
                .find(|&(cell, way)| domain.tray.after(before, cell, way) == after);
            let (cell, direction) = step.expect("each state of a path is one move from the last");
            let step = Step {
                block: game.occupant(size.cell(cell)).expect("the game follows the path"),
                direction,
            };
            route.add(step, &game.play(step).expect("the engine's moves are legal"));
            tiles = after;
        }
        Ok(Some(route))
    }
}

#[derive(Clone, Copy, PartialEq, Eq)]
struct Tiles<B>([B; PLANES]);

impl<B: Bits> Tiles<B> {
    fn of(game: &Game) -> Self {
        let (puzzle, size) = (game.puzzle(), game.puzzle().board().size());
        let kind = |cell: usize| {
            game.occupant(size.cell(cell)).map_or(0, |it| puzzle.blocks()[it].class + 1)
        };
        Self(std::array::from_fn(|plane| {
            B::of((0..size.area()).filter(|&cell| kind(cell) >> plane & 1 == 1))
        }))
    }

    #[inline(always)]
    fn unpacked(state: &[u64]) -> Self {
        let mut planes = [B::zero(); PLANES];
        for (plane, words) in planes.iter_mut().zip(state.chunks_exact(B::WORDS)) {
            *plane = words.iter().enumerate().fold(B::zero(), |bits, (index, &word)| {
                bits | <B as From<u64>>::from(word) << (64 * index)
            });
        }
        Self(planes)
    }

    #[inline(always)]
    fn packed(self) -> [u64; 2 * PLANES] {
        std::array::from_fn(|index| {
            self.0
                .get(index / B::WORDS)
                .map_or(0, |&plane| (plane >> (64 * (index % B::WORDS))).as_())
        })
    }

    #[inline(always)]
    fn occupied(self) -> B {
        self.0.into_iter().fold(B::zero(), |all, plane| all | plane)
    }

    #[inline(always)]
    fn of_kind(self, kind: usize) -> B {
        (0..PLANES).fold(!B::zero(), |cells, plane| {
            cells & if kind >> plane & 1 == 1 { self.0[plane] } else { !self.0[plane] }
        })
    }

    /// Moves the tiles on these cells as `shift` moves their bits.
    #[inline(always)]
    fn moved(self, cells: B, shift: impl Fn(B) -> B) -> Self {
        Self(self.0.map(|plane| plane & !cells | shift(plane & cells)))
    }

    /// The tiles that have one of their kind so many cells further on.
    #[inline(always)]
    fn with_twin_at(self, offset: usize) -> B {
        self.0.into_iter().fold(self.occupied(), |same, plane| same & !(plane ^ plane >> offset))
    }
}

/// The board, and the rules on bitboards.
#[derive(Clone, Copy)]
struct Tray<B> {
    floor: B,
    /// The cells that are not in the last column.
    has_right: B,
    columns: usize,
}

impl<B: Bits> Tray<B> {
    fn of(puzzle: &Puzzle) -> Self {
        let size @ Size { columns, .. } = puzzle.board().size();
        Self {
            floor: B::of(puzzle.board().open_cells().map(|cell| size.index(cell))),
            has_right: B::of(
                size.cells().filter(|cell| cell.column + 1 < columns).map(|cell| size.index(cell)),
            ),
            columns: columns as usize,
        }
    }

    #[inline(always)]
    fn moves(self, tiles: Tiles<B>) -> impl Iterator<Item = (usize, Direction)> {
        let (occupied, empty) = (tiles.occupied(), self.floor & !tiles.occupied());
        let left =
            (occupied & (empty & self.has_right) << 1).cells().map(|cell| (cell, Direction::Left));
        left.chain(
            (occupied & self.has_right & empty >> 1).cells().map(|cell| (cell, Direction::Right)),
        )
    }

    #[inline(always)]
    fn after(self, tiles: Tiles<B>, cell: usize, direction: Direction) -> Tiles<B> {
        let mut tiles = tiles.moved(B::one() << cell, |it| {
            if direction == Direction::Left { it >> 1 } else { it << 1 }
        });
        loop {
            let falling = tiles.occupied() & (self.floor & !tiles.occupied()) >> self.columns;
            if !falling.is_zero() {
                tiles = tiles.moved(falling, |it| it << self.columns);
                continue;
            }
            let (beside, above) =
                (tiles.with_twin_at(1) & self.has_right, tiles.with_twin_at(self.columns));
            if (beside | above).is_zero() {
                return tiles;
            }
            tiles =
                tiles.moved(beside | beside << 1 | above | above << self.columns, |_| B::zero());
        }
    }
}

struct Matching<B, const CELLS: usize> {
    tray: Tray<B>,
    words: usize,
    kinds: usize,
    bound: KindBound<B, CELLS>,
}

impl<B: Bits, const CELLS: usize> Matching<B, CELLS> {
    /// A move takes one tile sideways, so the moves that each kind needs add up.
    #[inline(always)]
    fn bound_of(&mut self, tiles: Tiles<B>) -> Option<u32> {
        let sum: Option<u32> =
            (1..=self.kinds).map(|kind| self.bound.of(tiles.of_kind(kind)).map(u32::from)).sum();
        Some(sum?.max((!tiles.occupied().is_zero()).into()))
    }
}

impl<B: Bits, const CELLS: usize> Domain for Matching<B, CELLS> {
    fn expand(&mut self, state: &[u64], add: &mut dyn FnMut(&[u64], u32)) {
        let tiles = Tiles::<B>::unpacked(state);
        for (cell, direction) in self.tray.moves(tiles) {
            let child = self.tray.after(tiles, cell, direction);
            // A match often leaves a tile alone, and testing for that is cheaper than storing the child.
            let has_matched = child.occupied().count_ones() < tiles.occupied().count_ones();
            if !has_matched || self.bound_of(child).is_some() {
                add(&child.packed()[..self.words], 1);
            }
        }
    }

    fn bound(&mut self, state: &[u64]) -> Option<u32> {
        self.bound_of(Tiles::unpacked(state))
    }
}
