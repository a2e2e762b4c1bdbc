import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { it } from "node:test";
import { analyze, generate, importText, NotApplicableError, OptionError, pack, parse, scramble } from "slidec";

const CARS = "board { AA.B. / XX.B. / C..DD / C.EEE / ..... }\nlengthwise all\ntarget X at right\nmoves straight\n";
const SIX = "board { 4 1 2 / 5 . 3 }\ntarget ordered\n";
const command = (line, input) => execFileSync(`${process.env.REPOSITORY}/target/debug/slidec`, line.split(" "), { input });

it("makes the puzzles that the command does", () => {
  const made = generate(parse(CARS)[0], { count: 4, moves: ["2..4", 5], seed: 1, tags: ["a"] });
  assert.ok(`${command("generate - --count 4 --moves 2..4,5 --seed 1 --tag a", CARS)}`.endsWith(made.text));
  assert.deepEqual([made.length, made.shortfall, made[0].tags], [4, null, ["a"]]);
  const tiles = scramble(3, 3, { count: 3, moves: "6..8", seed: 2n ** 63n });
  assert.ok(`${command(`scramble --rows 3 --columns 3 --count 3 --moves 6..8 --seed ${2n ** 63n}`)}`.endsWith(tiles.text));
  const packed = pack([...tiles, ...made, ...tiles], { sort: "difficulty", unique: true, name: "Level" });
  const lengths = packed.map((puzzle) => puzzle.solve().length);
  assert.deepEqual([lengths, packed[6].name], [[...lengths].sort(), "Level 7"]);
  assert.equal(analyze(parse(SIX)[0]).diameter, 21);
});

it("reports progress, and stops when it is told to or the report throws", () => {
  const stopping = new AbortController();
  const onProgress = ({ puzzles }) => puzzles > 0 && stopping.abort();
  const made = generate(parse(CARS)[0], { count: 100_000, onProgress, signal: stopping.signal });
  assert.ok(made.length > 0 && made.length < 100_000 && made.shortfall !== null);
  assert.throws(() => scramble(4, 4, { count: 9, onProgress: () => parse(SIX) }), /within `onProgress`/);
  assert.equal(parse(CARS)[0].analyze({ signal: stopping.signal }).complete, false);
});

it("tells a wrong option from one that does not apply", () => {
  assert.throws(() => parse(CARS)[0].solve({ metric: "miles" }), OptionError);
  assert.throws(() => generate(parse(CARS)[0], { moves: "9..2" }), OptionError);
  assert.throws(() => parse(CARS)[0].solve({ metric: "multi" }), NotApplicableError);
  const [good] = importText("1 2 3 4 5 6 7 0 8\n1 2 3 4 5 6 7 7 0\n", { skipBad: true, format: "tiles" });
  assert.equal(good.solve().length, 1);
});

it("describes, draws and measures a position", () => {
  const [puzzle] = parse(SIX);
  const game = puzzle.play();
  game.move("5");
  assert.deepEqual([game.bestMoves(), game.position().solve().length], [["D"], 4]);
  assert.deepEqual(puzzle.grade("5 5", { eachMove: true }).distances, [4, 5]);
  assert.match(puzzle.describe(), /<answer>/);
  assert.match(game.render("text"), /4.*1.*2/);
  assert.equal(`${Buffer.from(game.render("png").subarray(1, 4))}`, "PNG");
  const named = `puzzle "Six"\n${SIX}`;
  assert.ok(command("render - --format png", named).equals(parse(named)[0].render("png")));
});

it("does not grow in a loop of games, and loses none of them", () => {
  const first = parse(SIX)[0].play();
  first.move("5 4 1");
  first.undo();
  const play = (count) => {
    for (let games = 0; games < count; games++) parse(CARS)[0].play().move("C:D");
    return process.memoryUsage().external;
  };
  const before = play(1000);
  assert.ok(play(50_000) - before < 2 ** 20);
  first.free();
  assert.deepEqual([first.moves(), first.redo(), first.movesLeft()], [["R", "D"], true, 2]);
});
