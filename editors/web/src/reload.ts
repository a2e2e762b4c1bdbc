// Carries the cursor and the game in progress over a reload. The tab's own storage holds them, so other tabs are not affected.
import type { Opening } from "./board.js";
import { attempt } from "./storage.js";

const KEY = "slidec.view";

export type View = Opening & { at: number };

/** The view that the tab had before it was loaded again, if it was. */
export function viewBeforeReload(): View | undefined {
  const [navigation] = performance.getEntriesByType("navigation") as PerformanceNavigationTiming[];
  return navigation.type === "navigate" ? undefined : attempt(() => JSON.parse(sessionStorage.getItem(KEY) ?? "") as View);
}

export function keepOverReload(current: () => View): void {
  // A phone may drop a page that is out of sight, and sends it no event then.
  for (const event of ["pagehide", "visibilitychange"]) {
    addEventListener(event, () => {
      attempt(() => {
        sessionStorage.setItem(KEY, JSON.stringify(current()));
      });
    });
  }
}
