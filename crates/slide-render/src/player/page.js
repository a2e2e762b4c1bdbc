// Hosts the players of a listing. It has only the plans that came with the page.
/* global Player, element */

/** @param {HTMLElement} root */
function host(root) {
  /** @type {{ level: Level, metric: Metric, plan: Plan | null }} */
  const { level, metric, plan } = JSON.parse(root.nextElementSibling?.textContent ?? "");
  const back = element("button", { type: "button", textContent: plan ? "Back to the solution" : "Start again", hidden: true });
  const player = new Player(root, level, metric, () => (back.hidden = false));
  back.onclick = () => {
    player.restart(plan);
    back.hidden = true;
    root.focus();
  };
  player.controls.append(back);
  player.restart(plan);
}

// A collection may have thousands of puzzles, so each waits until it is nearly in view.
const watcher = new IntersectionObserver(
  (entries) => {
    for (const { target } of entries.filter((entry) => entry.isIntersecting)) {
      watcher.unobserve(target);
      host(/** @type {HTMLElement} */ (target));
    }
  },
  { rootMargin: "100%" },
);
document.querySelectorAll(".player").forEach((root) => watcher.observe(root));

addEventListener("beforeprint", () => document.querySelectorAll("details").forEach((moves) => (moves.open = true)));
