// The two shelves of pictures: examples to play, and templates to draw on.
import { onClick, part } from "./page.js";
import { askAtOnce } from "./workers.js";

/** The build puts the files of examples/ and of templates/ here, by name. */
declare const EXAMPLES: Record<string, string>, TEMPLATES: Record<string, string>;

export const FIRST_EXAMPLE = EXAMPLES.klotski;

/** These come before the rest, being the best known or the plainest. */
const FIRST = ["klotski", "rush-hour", "colour-jam", "tiles-3x3", "classics", "phone-rules", "group-rules", "empty-board"];

async function illustrate(card: HTMLElement, text: string): Promise<void> {
  const [preview, titles] = await Promise.all([askAtOnce(text, { kind: "preview", at: 0 }), askAtOnce(text, { kind: "titles" })]);
  if (!preview?.board) return;
  const picture = element("div", { innerHTML: preview.board.html }).querySelector(".board");
  picture?.setAttribute("class", "picture");
  picture?.querySelectorAll(".shade, .ring, .inner, .sign, .first-sign.open").forEach((it) => {
    it.remove();
  });
  card.firstElementChild?.replaceChildren(picture ?? "");
  part("board-style", HTMLElement).textContent = preview.board.style;
  if (titles.length > 1) card.lastElementChild?.append(element("small", { textContent: `${titles.length} puzzles` }));
}

function setUpShelf(id: string, texts: Record<string, string>, open: (text: string) => void): void {
  const [dialog, shelf] = [part(`${id}-dialog`, HTMLDialogElement), part(`${id}-shelf`, HTMLElement)];
  const names = new Set([...FIRST.filter((name) => name in texts), ...Object.keys(texts)]);
  const cards = [...names].map((name) => {
    const words = name.replaceAll("-", " ").replace(/(?<=\d)x/, "×").replace(/^./, (it) => it.toUpperCase());
    const onclick = () => {
      dialog.close();
      open(texts[name]);
    };
    return { name, card: element("button", { ariaLabel: words, onclick }, [element("span"), element("span", { textContent: words })]) };
  });
  onClick(id, async () => {
    const isFirstTime = shelf.childElementCount === 0;
    shelf.replaceChildren(...cards.map(({ card }) => card));
    dialog.showModal();
    // One at a time, so that a choice made meanwhile does not wait for them all.
    if (isFirstTime) for (const { name, card } of cards) await illustrate(card, texts[name]);
  });
}

export function setUpGallery(open: (text: string, isDrawing: boolean) => void): void {
  setUpShelf("gallery", EXAMPLES, (text) => {
    open(text, false);
  });
  setUpShelf("new", TEMPLATES, (text) => {
    open(text, true);
  });
}
