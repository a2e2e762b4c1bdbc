// The ways in which a text comes and goes: the gallery, the import box, files and the browser's storage.
import { accepted, notify, onClick, part, start } from "./page.js";
import type { MadeText } from "./protocol.js";
import { askAtOnce } from "./workers.js";

/** The build puts the files of examples/ here, by name. */
declare const EXAMPLES: Record<string, string>;

const STORAGE_KEY = "slidec.text";
const MAX_FILE_BYTES = 2 << 20;

export type Replace = (made: MadeText) => void;

/** The text of the last visit, or else the first example. */
export function storedText(): string {
  try {
    return localStorage.getItem(STORAGE_KEY) ?? EXAMPLES.klotski;
  } catch {
    return EXAMPLES.klotski;
  }
}

export function storeText(text: string): void {
  try {
    localStorage.setItem(STORAGE_KEY, text);
  } catch {
    notify("This browser cannot store the text, so a reload would lose it. Save it as a file.");
  }
}

export function setUpSources(currentText: () => string, replace: Replace): void {
  const gallery = part("examples", HTMLSelectElement);
  gallery.append(...Object.keys(EXAMPLES).map((name) => new Option(name)));
  gallery.onchange = () => {
    if (gallery.value) replace({ text: EXAMPLES[gallery.value], notes: [] });
  };
  gallery.onblur = () => (gallery.value = "");
  setUpFiles(currentText, replace);
  setUpImport(replace);
}

function setUpFiles(currentText: () => string, replace: Replace): void {
  const picker = part("file", HTMLInputElement);
  let name = "puzzle.slide";
  const open = async (file: File) => {
    if (file.size > MAX_FILE_BYTES) throw new Error("The playground opens files of up to 2 MiB. Use the slidec command for this one.");
    replace(accepted(await askAtOnce("", { kind: "decode", bytes: [...new Uint8Array(await file.arrayBuffer())] })));
    name = `${file.name.replace(/\.\w+$/, "")}.slide`;
  };
  onClick("open", () => {
    picker.click();
  });
  picker.onchange = () => {
    for (const file of picker.files ?? []) start(open(file));
    picker.value = "";
  };
  onClick("save", () => {
    const href = URL.createObjectURL(new Blob([currentText()], { type: "application/octet-stream" }));
    element("a", { href, download: name }).click();
    URL.revokeObjectURL(href);
  });
}

function setUpImport(replace: Replace): void {
  const [dialog, problem] = [part("import-dialog", HTMLDialogElement), part("import-problem", HTMLElement)];
  const run = async (form: HTMLFormElement) => {
    const filled = [...new FormData(form)].filter(([, value]) => value !== "");
    const { source, ...options } = Object.fromEntries(filled) as Record<string, string>;
    const result = await askAtOnce("", { kind: "import", source, options });
    problem.textContent = "refusal" in result ? result.refusal : "";
    if ("refusal" in result) return;
    dialog.close();
    replace(result);
  };
  onClick("import", () => {
    dialog.showModal();
  });
  dialog.onsubmit = (event) => {
    if (event.submitter?.hasAttribute("formmethod")) return;
    event.preventDefault();
    start(run(event.target as HTMLFormElement));
  };
}
