// Hosts the players of a listing. It has only the plans that came with the page.
/* global Player, element */

/** @param {HTMLElement} root */
function host(root) {
  if (!waiting.delete(root)) return;
  watcher.unobserve(root);
  /** @type {{ model: string, metric: Metric, plan: Plan | null, map: LiveMap | null }} */
  const { model, metric, plan, map } = JSON.parse(root.nextElementSibling?.textContent ?? "");
  const back = element("button", { type: "button", textContent: plan ? "Back to the solution" : "Start again", hidden: true });
  const player = new Player(root, model, metric, () => {
    const wayOn = !timeline.plan && shownMap?.plan();
    if (wayOn) player.follow(wayOn);
  });
  const [{ timeline }, shownMap] = [player, map && player.showMap(map)];
  // A way that comes from the map has no words.
  const isOnSolution = () => timeline.outlook() !== null && (!map || timeline.plan?.words.length !== 0 || timeline.game.isSolved());
  player.onRefresh = () => (back.hidden = plan ? isOnSolution() : timeline.length === 0);
  back.onclick = () => {
    player.restart(plan);
    root.focus();
  };
  player.controls.append(back);
  player.outline.root.open = true;
  player.restart(plan);
}

/** Shows the puzzle that the address names, and gives it the keyboard. */
function showLinkedPuzzle() {
  const section = document.querySelector("section:target");
  if (!section) return;
  // A player grows when it is hosted, so those above must be hosted first, or they would push this one down.
  let height = -section.clientHeight;
  for (let it = /** @type {Element | null} */ (section); it && height < 2 * innerHeight; it = it.previousElementSibling) {
    it.querySelectorAll(".player").forEach((root) => host(/** @type {HTMLElement} */ (root)));
    height += it.clientHeight;
  }
  section.scrollIntoView();
  /** @type {HTMLElement | null} */ (section.querySelector(".player"))?.focus({ preventScroll: true });
}

// A collection may have thousands of puzzles, so each waits until it is nearly in view.
const waiting = new Set(document.querySelectorAll(".player"));
const watcher = new IntersectionObserver(
  (entries) => entries.filter((it) => it.isIntersecting).forEach((it) => host(/** @type {HTMLElement} */ (it.target))),
  { rootMargin: "100%" },
);
waiting.forEach((root) => watcher.observe(root));

// A link to the current address fires no `hashchange`.
document.querySelector("nav")?.addEventListener("click", ({ target }) => {
  if (target instanceof HTMLAnchorElement) setTimeout(showLinkedPuzzle);
});
// A page of one puzzle takes the player's keys at once.
if (waiting.size === 1) addEventListener("load", () => {
  const root = /** @type {HTMLElement} */ (document.querySelector(".player"));
  host(root);
  root.focus({ preventScroll: true });
});
addEventListener("hashchange", showLinkedPuzzle);
addEventListener("load", showLinkedPuzzle);
addEventListener("beforeprint", () => document.querySelectorAll("details").forEach((moves) => (moves.open = true)));
