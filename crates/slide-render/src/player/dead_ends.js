// Tells the player when a glide or an exit has put the target out of reach.
/* global Game */
/* exported isDeadEnd */

/** The search gives up after this long, so that the page keeps responding. */
const MAX_SEARCH_MILLISECONDS = 150;

/**
 * Whether a search of every reachable position finds none that is solved. It is false if there are too many.
 * @param {Game} current
 */
function isDeadEnd(current) {
  if (current.isReversible() || current.level.targets.length === 0) return false;
  const [game, deadline] = [new Game(current.level), performance.now() + MAX_SEARCH_MILLISECONDS];
  /** Interchangeable blocks are not told apart. @param {Cell[][]} position */
  const key = (position) => position.map((cells, block) => `${game.level.blocks[block].class}:${cells[0]}`).sort().join();
  // The map is also the queue of the breadth-first search.
  const seen = new Map([[key(current.cells), [...current.cells]]]);
  for (const position of seen.values()) {
    position.forEach((cells, block) => game.place(block, cells));
    if (game.isSolved() || performance.now() > deadline) return false;
    for (const step of position.flatMap((_, block) => game.stepsOf(block))) {
      game.play(step);
      seen.set(key(game.cells), seen.get(key(game.cells)) ?? [...game.cells]);
      game.undo();
    }
  }
  return true;
}
