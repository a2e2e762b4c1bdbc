// Turns the project's docs into pages of the site.
import { cp, mkdir, readdir, readFile, writeFile } from "node:fs/promises";
import { micromark } from "micromark";
import { gfmTable, gfmTableHtml } from "micromark-extension-gfm-table";

const DOCS = "../../docs";

const withoutTags = (html) => html.replace(/<[^>]*>|&\w+;/g, "");

/** The id that GitHub gives a heading, which the docs' links use. */
const idOf = (html) => withoutTags(html).toLowerCase().replace(/[^\p{L}\p{N}_ -]/gu, "").replaceAll(" ", "-");

function page(markdown) {
  const body = micromark(markdown, { allowDangerousHtml: true, extensions: [gfmTable()], htmlExtensions: [gfmTableHtml()] })
    .replace(/<(h\d)>(.*?)<\/\1>/g, (_, tag, words) => `<${tag} id="${idOf(words)}">${words}</${tag}>`)
    // The site does not hold the rest of the repository.
    .replace(/<a href="\.\.\/[^"]*">(.*?)<\/a>/gs, "$1")
    .replace(/href="([\w-]+)\.md/g, 'href="$1.html');
  return `<!doctype html>
<html lang="en">
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<title>${withoutTags(/<h1.*/.exec(body)[0])} – slidec</title>
<link rel="icon" href="../icon.svg">
<link rel="stylesheet" href="../manual.css">
<nav><a href="../">Playground</a> <a href="README.html">Manual</a> <a href="tutorial.html">Tutorial</a> <a href="language.html">Language</a></nav>
${body}`;
}

export async function writeManual(folder) {
  await mkdir(folder);
  await cp(`${DOCS}/images`, `${folder}/images`, { recursive: true });
  for (const file of (await readdir(DOCS)).filter((name) => name.endsWith(".md"))) {
    await writeFile(`${folder}/${file.replace(/md$/, "html")}`, page(await readFile(`${DOCS}/${file}`, "utf8")));
  }
}
