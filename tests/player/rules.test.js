import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { it } from "node:test";
import { Dice, randomPuzzle } from "./puzzles.js";
import { repository, slidec } from "./slidec.js";

const source = (file) => readFileSync(join(repository, "crates/slide-render/src/player", file), "utf8");
const scripts = ["model.js", "game.js", "timeline.js"].map(source).join("");
const { Game, Timeline } = new Function(`${scripts} return { Game, Timeline };`)();

const DIRECTIONS = ["up", "down", "left", "right"];
const records = (text) => text.trim().split("\n").map((line) => JSON.parse(line));

const dice = new Dice(1);
const puzzles = Array.from({ length: 4500 }, (_, name) => [`puzzle "${name}"`, ...randomPuzzle(dice)]);
const levels = records(slidec("export -", puzzles.flat().join("\n"))).filter(({ type }) => type.startsWith("level"));

/** A game of each puzzle, as a listing's player gets it. */
function games(text) {
  const data = slidec("solve - --format html", text).matchAll(/<script type="application\/json">(.*?)<\/script>/g);
  return Array.from(data, ([, json]) => JSON.parse(json)).map(({ model, metric }) => Game.load(model, metric));
}

const starts = games(levels.flatMap(({ name }) => puzzles[name]).join("\n"));
const gamesByLevel = new Map(levels.map((level, index) => [level, starts[index]]));
const gameOf = (level) => gamesByLevel.get(level).restarted();

/** Every step from every position of a random walk, with what the model should make of it. */
function* trials(level) {
  const [game, walk] = [gameOf(level), []];
  const steps = Array.from({ length: 4 * level.blocks.length }, (_, step) => step);
  for (let length = 0; length < 4; length++) {
    for (const step of steps) {
      if (!game.allows(step)) {
        yield [[...walk, step], "illegal-move"];
        continue;
      }
      game.play(step);
      yield [[...walk, step], game.isSolved() ? "solved" : "incomplete-solution"];
      game.undo();
    }
    const step = dice.pick([...steps.filter((step) => game.allows(step)), undefined]);
    if (step === undefined) return;
    game.play(step);
    walk.push(step);
  }
}

it("allows the steps that the model allows, and calls the same positions solved", () => {
  const [lines, expected] = [[], new Map()];
  for (const level of levels) {
    lines.push(...puzzles[level.name]);
    for (const [steps, outcome] of trials(level)) {
      const moves = steps.map((step) => `${level.blocks[step >> 2].id}:${"UDLR"[step % 4]}`);
      expected.set(lines.push(`solution by hand { ${moves.join(" ")} }`), { outcome, level });
    }
  }
  const faults = records(slidec("check --format json -", lines.join("\n"))).filter(({ code }) =>
    ["illegal-move", "incomplete-solution"].includes(code),
  );
  const found = new Map(faults.map(({ line, code }) => [line, code]));
  for (const [line, { outcome, level }] of expected) {
    assert.equal(outcome, found.get(line) ?? "solved", [...puzzles[level.name], lines[line - 1]].join("\n"));
  }
  for (const kind of ["solved", "illegal-move", "incomplete-solution"]) {
    assert.ok([...expected.values()].filter(({ outcome }) => outcome === kind).length > 300, kind);
  }
});

it("counts moves as the model does, in every metric", () => {
  const solved = levels.filter(({ solution }) => solution?.length > 0);
  for (const level of solved) {
    const timeline = new Timeline(gameOf(level));
    for (const { block, direction, distance, leaves = false } of level.solution.slides) {
      const step = 4 * level.blocks.findIndex(({ id }) => id === block) + DIRECTIONS.indexOf(direction);
      const gone = { distance: 0, leaves: false };
      while (gone.distance < distance || (leaves && !gone.leaves)) {
        const [[{ from, to, isOff }]] = timeline.game.play(step);
        const isInHole = level.holes?.some((hole) => `${hole}` === `${to}`);
        gone.distance += Math.abs(to[0] - from[0] + to[1] - from[1]) - Number(isOff && !isInHole);
        gone.leaves = isOff;
        timeline.record([step]);
      }
      assert.deepEqual(gone, { distance, leaves }, level.name);
    }
    assert.deepEqual([timeline.game.isSolved(), timeline.at], [true, level.solution.length], level.name);
  }
  assert.equal(new Set(solved.map(({ metric }) => metric)).size, 4);
});

it("finds a dead end only where the solver proves one", () => {
  const irreversible = levels.filter((level) => !gameOf(level).isReversible());
  const deadEnds = irreversible.filter((level) => gameOf(level).isDeadEnd());
  assert.deepEqual(new Set(deadEnds.map(({ verdict }) => verdict)), new Set(["unsolvable"]));
  assert.ok(deadEnds.length > 50 && irreversible.length - deadEnds.length > 50);
});

it("joins a plan's first move to the move that it finishes", () => {
  const [game] = games("board { A . . / # # . / # # . }\nmoves finger\ntarget A at 3, 3");
  const [timeline, down, right] = [new Timeline(game), 1, 3];
  timeline.game.play(right);
  timeline.record([right]);
  timeline.follow({ optimal: true, moves: [[right, down, down]], words: [], stages: [] });
  assert.deepEqual([timeline.outlook().left, timeline.outlook().isPartway], [0, true]);
  timeline.seek(timeline.endOfNextMove());
  assert.deepEqual([timeline.game.isSolved(), timeline.at], [true, 1]);
});
