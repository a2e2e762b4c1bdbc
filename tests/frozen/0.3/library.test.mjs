// A program written against the npm package 0.3. It passes with every later one.
import assert from "node:assert/strict";
import { it } from "node:test";
import { analyze, generate, NotApplicableError, OptionError, pack, parse, scramble } from "slidec";

const CARS = "board { AA.B. / XX.B. / C..DD / C.EEE / ..... }\nlengthwise all\ntarget X at right\nmoves straight\n";
const SIX = "board { 4 1 2 / 5 . 3 }\ntarget ordered\n";

it("makes and packs puzzles", () => {
  const watching = { onProgress: () => {}, signal: new AbortController().signal };
  const made = generate(parse(CARS)[0], { count: 1, moves: [3], seed: 1, tags: ["a"], ...watching });
  assert.deepEqual([made.seed, made.shortfall, made[0].solve().length], [1n, null, 3]);
  const tiles = scramble(3, 3, { count: 2, moves: "6..7", exclude: made });
  const packed = pack([...tiles, ...tiles], { sort: "difficulty", reverse: true, unique: true, name: "Level" });
  assert.deepEqual(parse(packed.text).map((puzzle) => puzzle.name), ["Level 1", "Level 2"]);
});

it("measures, describes and draws", () => {
  const [puzzle] = parse(SIX);
  assert.equal(analyze(puzzle, { reachable: true, only: ["diameter"] }).diameter, 21);
  const { letters, distances } = puzzle.grade("LURRD", { eachMove: true });
  assert.deepEqual([letters, distances], ["gap", [4, 3, 2, 1, 0]]);
  assert.match(puzzle.describe({ metric: "unit" }), /<answer>/);
  assert.equal(String.fromCharCode(...puzzle.render("png").subarray(1, 4)), "PNG");
  const game = puzzle.play();
  game.move("R");
  assert.deepEqual([game.bestMoves(), game.position().solve().length], [["D"], 4]);
  assert.match(game.render("svg"), /<svg/);
  game.free();
});

it("throws errors of each kind", () => {
  assert.throws(() => parse(SIX)[0].solve({ metric: "miles" }), OptionError);
  assert.throws(() => parse(SIX)[0].solve({ metric: "pushes" }), NotApplicableError);
});
