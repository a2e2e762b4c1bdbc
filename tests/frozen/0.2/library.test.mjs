// A program written against the npm package 0.2. It passes with every later one.
import assert from "node:assert/strict";
import { it } from "node:test";
import { format, Game, importText, parse, Puzzle, SlideError } from "slidec";

const SIX = 'puzzle "Six"\ntag small\nboard { 4 1 2 / 5 . 3 }\ntarget ordered\n';
const LIMITS = { timeLimit: 60, memoryLimit: "256M" };

function has(record, fields) {
  assert.deepEqual(Object.fromEntries(Object.keys(fields).map((name) => [name, record[name]])), fields);
}

it("reads, imports and formats", () => {
  const [puzzle] = parse(SIX);
  assert.ok(puzzle instanceof Puzzle);
  has(puzzle, { name: "Six", tags: ["small"], metric: "unit", text: SIX, notes: [] });
  assert.equal(format("TARGET  ordered"), "target ordered\n");
  assert.equal(importText("4 1 2/5 0 3", { format: "tiles", name: "Six", target: "ordered", extraNumber: "index" })[0].name, "Six");
  assert.equal(importText("1 2\n0 0 0 0", { format: "berkeley", targetText: "0 1 0 1" })[0].solve().length, 1);
  assert.ok(importText("[[4,1,2],[5,0,3]]")[0].notes.length > 0);
});

it("searches", () => {
  const [puzzle] = parse(SIX);
  const report = puzzle.check({ metric: "multi", stats: true, ...LIMITS });
  assert.equal(report.moves.multi, 4);
  has(report, { name: "Six", line: 1, verdict: "solvable", bounds: {}, states: "360", rows: 2, columns: 3, blocks: 5 });
  has(report, { reason: null, complete: true, diagnostics: [] });
  const solution = puzzle.solve({ metric: "unit", method: "astar", weight: 1, ...LIMITS });
  has(solution, { verdict: "solvable", metric: "unit", method: "astar", optimal: true, length: 5, moves: [..."RDLLU"] });
  assert.ok(solution.expanded >= 5 && puzzle.solve({ method: "quick", effort: 1 }).length >= 5);
  assert.equal(puzzle.solve({ method: "fringe" }).stages[0].start, 0);
  const grade = puzzle.grade([..."LURRD"], { letters: "gap", metric: "unit", ...LIMITS });
  has(grade, { result: "solved", length: 5, optimum: 5, optimal: true, first_bad_move: null, moves_left: 0, message: null });
  assert.equal(puzzle.export({ metric: "unit", method: "optimal", ...LIMITS }).type, "level");
  for (const kind of ["picture", "animation", "svg", "html", "markdown", "text", "boards", "moves"]) {
    assert.match(puzzle.render(kind, { metric: "unit", method: "optimal", every: 2, ...LIMITS }), /Six/);
  }
});

it("plays", () => {
  const game = parse(SIX)[0].play({ metric: "unit" });
  assert.ok(game instanceof Game);
  assert.deepEqual([game.hint(LIMITS), game.legalMoves().length], ["R", 3]);
  game.move("R");
  assert.deepEqual([game.moves(), game.movesLeft(LIMITS)], [["R"], 4]);
  has(game.distance(LIMITS), { verdict: "solvable", lower: 4, upper: 4 });
  assert.ok(game.undo() && game.redo() && !game.isSolved());
  game.restart();
  assert.deepEqual(game.board(), [["4", "1", "2"], ["5", ".", "3"]]);
});

it("throws errors of each kind", () => {
  const ofKind = (kind) => (error) => error instanceof SlideError && error.kind === kind;
  assert.throws(() => parse("goal"), (error) => ofKind("invalid")(error) && error.diagnostics[0].line === 1);
  assert.throws(() => importText(""), ofKind("import"));
  assert.throws(() => parse(SIX)[0].play().move("U"), ofKind("illegal-move"));
  assert.throws(() => parse(SIX)[0].solve({ metric: "miles" }), ofKind("unsupported"));
});
