// The ways in which a text comes and goes: files and the import box.
import { add, fileNameOf } from "./documents.js";
import { accepted, notify, onClick, part, start } from "./page.js";
import type { Tab } from "./tab.js";
import { askAtOnce } from "./workers.js";

const MAX_FILE_BYTES = 2 << 20;
const MAX_NOTES = 5;

export function setUpSources(tab: Tab): void {
  setUpFiles(tab);
  setUpImport(tab);
}

function setUpFiles(tab: Tab): void {
  const picker = part("file", HTMLInputElement);
  const open = async (file: File) => {
    if (file.size > MAX_FILE_BYTES) throw new Error("The playground opens files of up to 2 MiB. Use the slidec command for this one.");
    const { text } = accepted(await askAtOnce("", { kind: "decode", bytes: [...new Uint8Array(await file.arrayBuffer())] }));
    tab.open(add(text, `${file.name.replace(/\.\w+$/, "")}.slide`));
  };
  onClick("open", () => {
    picker.click();
  });
  picker.onchange = () => {
    for (const file of picker.files ?? []) start(open(file));
    picker.value = "";
  };
  // The editor would paste a dropped file into the text, and anywhere else the browser would leave the page.
  const takeFiles = (event: DragEvent) => {
    if (!event.dataTransfer?.types.includes("Files")) return;
    event.preventDefault();
    event.stopPropagation();
    if (event.type === "drop") for (const file of event.dataTransfer.files) start(open(file));
  };
  for (const type of ["dragover", "drop"] as const) addEventListener(type, takeFiles, true);
  onClick("save", () => {
    const href = URL.createObjectURL(new Blob([tab.doc.text], { type: "application/octet-stream" }));
    element("a", { href, download: fileNameOf(tab.doc) }).click();
    URL.revokeObjectURL(href);
  });
}

function setUpImport(tab: Tab): void {
  const [dialog, problem] = [part("import-dialog", HTMLDialogElement), part("import-problem", HTMLElement)];
  const [form, box] = [part("import-form", HTMLFormElement), part("import-source", HTMLTextAreaElement)];
  const run = async () => {
    const filled = [...new FormData(form)].filter(([, value]) => value !== "");
    const { source, ...options } = Object.fromEntries(filled) as Record<string, string>;
    const result = await askAtOnce("", { kind: "import", source, options });
    problem.textContent = "refusal" in result ? result.refusal : "";
    if ("refusal" in result) return;
    dialog.close();
    box.value = "";
    tab.open(add(result.text));
    const more = result.notes.length - MAX_NOTES;
    notify([...result.notes.slice(0, MAX_NOTES), ...(more > 0 ? [`and ${more} more notes`] : [])].join("\n"));
  };
  onClick("import", () => {
    // Options are about one text, and would have the next misread. A text that was not imported is still there to be corrected.
    const source = box.value;
    form.reset();
    [box.value, problem.textContent] = [source, ""];
    dialog.showModal();
  });
  form.onsubmit = (event) => {
    if (event.submitter?.hasAttribute("formmethod")) return;
    event.preventDefault();
    start(run());
  };
}
