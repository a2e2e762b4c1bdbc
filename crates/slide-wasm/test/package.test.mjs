// The packed package, as a user's program sees it. `.ci/javascript` runs this where it has installed it.
import assert from "node:assert/strict";
import { execFileSync, spawnSync } from "node:child_process";
import { readdirSync, readFileSync } from "node:fs";
import { it } from "node:test";
import { format, importText, parse, SlideError } from "slidec";

const { REPOSITORY } = process.env;
const SIX = "board { 4 1 2 / 5 . 3 }\ntarget ordered\n";

it("prints what the README shows", () => {
  const readme = readFileSync("node_modules/slidec/README.md", "utf8");
  const block = (kind) => readme.split(`\`\`\`${kind}\n`)[1].split("```")[0];
  assert.equal(execFileSync(process.execPath, ["--input-type=module", "-e", block("js")], { encoding: "utf8" }), block("text"));
});

for (const name of readdirSync(`${REPOSITORY}/examples`)) {
  it(`gives the command's results on ${name}`, () => {
    const path = `${REPOSITORY}/examples/${name}`;
    const puzzles = parse(readFileSync(path, "utf8"));
    for (const operation of ["check", "solve"]) {
      const command = [operation, path, "--format=json", "--time-limit=0"];
      const lines = spawnSync(`${REPOSITORY}/target/debug/slidec`, command, { encoding: "utf8" }).stdout.trim().split("\n");
      const records = lines.map((line) => JSON.parse(line)).filter(({ type }) => type !== "diagnostic");
      assert.equal(puzzles.length, records.length);
      records.forEach((record, index) => {
        const found = puzzles[index][operation]({ timeLimit: 0 });
        // The command has a path, which also names a puzzle that has no name of its own.
        const ofFile = { path: found.path, name: found.name === "Puzzle" ? found.name : record.name };
        if (found.type === record.type) assert.deepEqual({ ...found, ...record, ...ofFile }, found);
        else assert.deepEqual([found.verdict, found.moves], [record.verdict, null]);
      });
    }
  });
}

it("throws errors that carry the diagnostics", () => {
  const isRagged = (error) => error instanceof SlideError && error.diagnostics[0].code === "ragged-row";
  assert.throws(() => parse("board { 1 2 / 3 }"), isRagged);
  assert.throws(() => parse(undefined), TypeError);
  assert.throws(() => importText("no puzzle at all"), { kind: "import" });
  const [puzzle] = parse(SIX);
  for (const options of [{ metric: "miles" }, { timeLimit: NaN }, { timelimit: 1 }, { memoryLimit: 5 }]) {
    assert.throws(() => puzzle.solve(options), { kind: "unsupported" });
  }
  assert.throws(() => puzzle.play().move("4"), { kind: "illegal-move" });
  assert.equal(puzzle.solve().length, 5);
});

it("gives unsolvable and undecided as results", () => {
  const { verdict, length, reason } = parse("board { 2 1 / 3 . }\ntarget ordered")[0].solve();
  assert.deepEqual([verdict, length, reason.includes("parity")], ["unsolvable", null, true]);
  const [large] = parse(readFileSync(`${REPOSITORY}/benches/yardsticks/mini-climb-pro.slide`, "utf8"));
  for (const limits of [{ timeLimit: 0.01 }, { memoryLimit: "1M" }]) assert.equal(large.solve(limits).complete, false);
});

it("imports, grades, exports, draws and formats", () => {
  const [puzzle] = importText("[[4,1,2],[5,0,3]]", { name: "Six" });
  assert.deepEqual([puzzle.name, puzzle.metric, puzzle.notes.length], ["Six", "unit", 1]);
  assert.equal(puzzle.grade([5, 4, 1, 2, 3]).optimal, true);
  const { result, letters } = puzzle.grade("LURRD");
  assert.deepEqual([result, letters], ["solved", "gap"]);
  assert.equal(puzzle.grade("LURRD", { letters: "tile" }).result, "illegal");
  assert.equal(puzzle.grade("no solution").result, "wrong-verdict");
  assert.equal(puzzle.export().solution.slides.length, 5);
  assert.match(puzzle.render(), /<svg/);
  assert.equal(format(puzzle.text), puzzle.text);
});

it("has hints from any position", () => {
  const game = parse("board { . A . }\nexit A at left\ntarget A at right")[0].play();
  assert.deepEqual([game.movesLeft(), game.hint()], [1, "A:R"]);
  game.move("A:L A:L");
  assert.deepEqual([game.board(), game.movesLeft(), game.distance().verdict], [[[".", ".", "."]], null, "unsolvable"]);
  assert.deepEqual([game.undo(), game.moves(), game.movesLeft()], [true, ["A:L"], 2]);
});

it("finds the same quick route as the command, whose words are twice as wide", () => {
  const path = `${REPOSITORY}/benches/yardsticks/climb-12.slide`;
  const command = ["solve", path, "--method=quick", "--format=json", "--time-limit=0"];
  const expected = JSON.parse(execFileSync(`${REPOSITORY}/target/debug/slidec`, command));
  assert.deepEqual(parse(readFileSync(path, "utf8"))[0].solve({ method: "quick", timeLimit: 0 }).moves, expected.moves);
});

it("takes an exported slide as a move", () => {
  const [puzzle] = parse("board { A . . / . . . / b . . }\nglide A\nexit A at bottom 3\nexit b at right 3\ntarget all out");
  const game = puzzle.play();
  puzzle.export().solution.slides.forEach((slide) => game.move(slide));
  assert.ok(game.isSolved());
});
