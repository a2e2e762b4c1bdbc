//! What each keyword means, for hovers and completion.

use slide_syntax::Keyword::{self, *};

pub fn documentation(keyword: Keyword) -> &'static str {
    match keyword {
        Puzzle => {
            "`puzzle \"Name\"` starts a puzzle. Statements above the first one are defaults for the whole file."
        }
        Board => {
            "`board { … }` draws the start. Cells with one name are one block; `.` is empty, `#` a wall and `-` a gate."
        }
        Target => {
            "`target` says when the puzzle is solved: a grid, `anywhere { … }`, `A at 2, 3`, `A at right` or `ordered`. In a grid, `.` is anything and `_` must be empty."
        }
        Or => "`or target …` adds another way to solve the puzzle.",
        Expect => {
            "`expect` states what must be true, such as `unit 116`, `finger 80..90`, `unsolvable` or `states 25955`."
        }
        Solution => {
            "`solution [METRIC] [by METHOD] { … }` lists moves, such as `A:R2 b:DL`. Every step is replayed."
        }
        Moves => "`moves METRICS` lists the metrics to report. The first is the puzzle's own.",
        Author => "`author \"…\"` says who designed the puzzle.",
        Source => "`source \"…\"` says where the puzzle comes from.",
        Note => "`note \"…\"` is a remark that hovers and listings show.",
        Tag => "`tag NAMES` files the puzzle under these words, for `--tag`.",
        Allow => "`allow CODES` silences these warnings.",
        Tiles => "`tiles NAMES` makes each cell with one of these names a 1×1 block of its own.",
        Joined => {
            "`joined NAMES` makes the cells of each name one rigid block, although they do not touch."
        }
        Labeled => "`labeled NAMES` tells these blocks from all others of their shape.",
        Unlabeled => {
            "`unlabeled NAMES` lets these blocks stand in for other unlabeled ones that look and move the same."
        }
        Alike => {
            "`alike NAMES` lets these blocks stand in for each other, and for no others. They must have one shape."
        }
        Horizontal => "`horizontal NAMES` lets these blocks slide only left and right.",
        Vertical => "`vertical NAMES` lets these blocks slide only up and down.",
        Lengthwise => {
            "`lengthwise NAMES` lets these blocks slide only along their longer side, as in Rush Hour."
        }
        Free => "`free NAMES` lets these blocks slide along both axes, which is the default.",
        Upward => "`upward NAMES` lets these blocks slide only up.",
        Downward => "`downward NAMES` lets these blocks slide only down.",
        Leftward => "`leftward NAMES` lets these blocks slide only left.",
        Rightward => "`rightward NAMES` lets these blocks slide only right.",
        Colour => {
            "`colour red NAMES` says how these blocks and their exits are drawn. The colour then stands for them in other lists. Give any other in quotes: `\"#1e90ff\"`."
        }
        Lock | Until => {
            "`lock NAMES until CONDITION` keeps these blocks from moving while the condition is false: `any 3 out`, `odd out`, `even out` or `NAMES out`."
        }
        When => {
            "`exit … when CONDITION` closes the exit while the condition is false: `any 3 out`, `odd out`, `even out` or `NAMES out`."
        }
        Any => "`any N out` holds once N blocks have left the board. Each layer counts.",
        Odd => "`odd out` holds while an odd number of blocks have left the board.",
        Even => {
            "`even out` holds while an even number of blocks have left the board, as at the start."
        }
        Hide | In => {
            "`hide B in A` puts a new block `B` inside `A`. When `A` leaves, `B` is left where it stood."
        }
        Hole => {
            "`hole NAMES at ROWS, COLUMNS` lets these 1×1 blocks leave by those cells. No other block may come onto one."
        }
        Stop => "`stop at ROWS, COLUMNS` makes those cells rough ground, on which a glide ends.",
        Row | Column => {
            "`right 2..3 of column 4` is an exit in an inner wall, which acts as if the board ended there. For `top` and `bottom` it is `of row N`."
        }
        Push | Up | To => {
            "`push NAMES` lets these blocks push the blocks in their way. With `up to 1` they push only one at a time, as in Sokoban."
        }
        Passive => {
            "`passive NAMES` keeps the player from choosing these blocks. They can still be pushed, and fall."
        }
        Tilt => {
            "`tilt` lets the player choose only a direction. Every block that may go that way does so at once."
        }
        Wrap | Rows | Columns => {
            "`wrap` brings a block that steps over the rim back on the other side. `wrap rows` does so only left and right, and `wrap columns` only up and down."
        }
        Fall => "`fall NAMES` makes these blocks drop as far as they can after each step.",
        Match => {
            "`match NAMES` makes tiles of one name vanish when they come to rest side by side."
        }
        Pushes => "In the `pushes` metric, a step is a move only if it pushes another block.",
        Gate => "`gate NAMES` says which blocks may enter `-` cells. No others may.",
        Fence => {
            "`fence right of 2..4, 1 and below 3, 2` puts thin walls beside those cells. The rows come first, and both count from 1."
        }
        Of => "`right of ROWS, COLUMNS` puts a fence on the right side of each of those cells.",
        Below => "`below ROWS, COLUMNS` puts a fence on the lower side of each of those cells.",
        Confine => {
            "`confine NAMES { … }` keeps these blocks off the cells that the grid draws as `#`. Its other cells are `.`."
        }
        Exit => {
            "`exit NAMES at top 1..2` lets these blocks leave the board there, for good. Without a range, the whole edge is open."
        }
        Out => {
            "`A out` asks that the block has left the board. `all out` asks it of every block that has an exit or a hole, or that matches."
        }
        Stepwise => {
            "`stepwise NAMES` lets these blocks go one cell at a step, which is the default."
        }
        Glide => "`glide NAMES` makes these blocks slide until something stops them, in one step.",
        Dock => {
            "`dock NAMES` makes these blocks glide, but only if another block is what stops them."
        }
        All => "`all` is every block. A statement that names a block wins over it.",
        Anywhere => "`target anywhere { … }` matches the grid at any offset on the board.",
        Ordered => {
            "`target ordered` wants the numbered tiles ascending in reading order, with the empty cells last."
        }
        At => {
            "`A at 2, 3` puts the block's top left corner at that row and column, from 1. `A at right` makes it touch that edge."
        }
        And => {
            "`and` joins conditions that must all hold, each for a different block. It also joins fences."
        }
        Top | Bottom | Left | Right => {
            "In a target, the block must touch this edge of the board. An exit lies on this edge."
        }
        Unit => "In the `unit` metric, each step of one block by one cell is a move.",
        Straight => {
            "In the `straight` metric, one block sliding any distance in one direction is a move."
        }
        Finger => {
            "In the `finger` metric, one block sliding any way, round corners too, is a move."
        }
        Multi => {
            "In the `multi` metric, a line of tiles pushed at once is a move. It is for tile puzzles only."
        }
        Solvable => "Some sequence of moves reaches the target.",
        Unsolvable => {
            "No sequence of moves reaches the target. Unless that is expected, it is an error."
        }
        States => {
            "How many states can be reached from the start. Swapping interchangeable blocks makes no new state."
        }
        Configurations => {
            "How many ways there are to place these blocks on the board, reachable or not."
        }
        Solutions => "How many shortest solutions differ in more than the order of their moves.",
        Components => "How many separate parts the configurations fall into.",
        Diameter => {
            "The greatest distance between two connected configurations, in the puzzle's own metric."
        }
        By => "`by METHOD` says how a solution was found, so that it need not be the shortest.",
        Optimal => {
            "A shortest solution. This is what a solution claims to be unless it says otherwise."
        }
        Quick => "A short solution found by a quick search, with no proof that it is the shortest.",
        Layers => {
            "The human method that finishes rows from the top, and the last two column by column."
        }
        Fringe => "The human method that finishes the top row and the left column in turn.",
        Hand => "A solution that someone worked out. Its length is not questioned.",
    }
}
