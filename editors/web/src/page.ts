// The parts of index.html, and the line on which the page speaks to the user.

export function part<T extends HTMLElement>(id: string, kind: new () => T): T {
  const found = document.getElementById(id);
  if (!(found instanceof kind)) throw new TypeError(`the page has no ${kind.name} called ${id}`);
  return found;
}

export function notify(text: string): void {
  part("notice", HTMLElement).textContent = text;
}

/** Lets the work go on by itself. A failure is shown, unless the work was only cancelled. */
export function start(work: Promise<unknown>): void {
  work.catch((error: unknown) => {
    if (error instanceof DOMException && error.name === "AbortError") return;
    notify(error instanceof Error ? error.message : String(error));
  });
}

export function onClick(id: string, react: () => unknown): void {
  part(id, HTMLButtonElement).onclick = () => {
    start(Promise.resolve().then(react));
  };
}

/** The result, unless the solver refused. Its reason is then thrown. */
export function accepted<T extends object>(result: T | { refusal: string } | null): T {
  if (result === null) throw new Error("The text has changed, so nothing was done.");
  if ("refusal" in result) throw new Error(result.refusal);
  return result;
}

export function setUpPage(): void {
  const dismiss = () => {
    notify("");
  };
  part("notice", HTMLElement).onclick = dismiss;
  addEventListener("keydown", ({ key }) => {
    if (key === "Escape") dismiss();
  });
  onClick("help", () => {
    part("help-dialog", HTMLDialogElement).showModal();
  });
  if (!/Mac|iPhone|iPad/.test(navigator.userAgent)) return;
  for (const key of document.querySelectorAll<HTMLElement>("[data-mac]")) key.textContent = key.dataset.mac ?? "";
}
