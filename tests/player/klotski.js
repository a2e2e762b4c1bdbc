// How to draw Klotski on an empty board of five rows and four columns, in any host of the drawing tools.

/** The first and the last cell of each block, from 0. */
export const BLOCKS = [
  [[0, 1], [1, 2]],
  [[0, 0], [1, 0]],
  [[0, 3], [1, 3]],
  [[2, 0], [3, 0]],
  [[3, 3], [2, 3]],
  [[2, 1], [2, 2]],
  ...[[3, 1], [3, 2], [4, 0], [4, 3]].map((cell) => [cell, cell]),
];
export const TARGET = [[0, 1], [3, 1]];

/** The middle of a cell, given the box of the picture on the screen and its `viewBox`. */
export function pointOf({ x, y, width, height }, viewBox, [row, column]) {
  const [left, top, across, down] = viewBox.split(" ").map(Number);
  const scale = Math.min(width / across, height / down);
  return [x + width / 2 + (40 * column + 20 - left - across / 2) * scale, y + height / 2 + (40 * row + 20 - top - down / 2) * scale];
}

/** Drags Playwright's mouse through these cells of the drawing in `frame`. */
export async function stroke(frame, mouse, ...cells) {
  const picture = frame.locator(".surface svg");
  await picture.scrollIntoViewIfNeeded();
  const [box, viewBox] = [await picture.boundingBox(), await picture.getAttribute("viewBox")];
  await mouse.move(...pointOf(box, viewBox, cells[0]));
  await mouse.down();
  for (const cell of cells.slice(1)) await mouse.move(...pointOf(box, viewBox, cell), { steps: 3 });
  await mouse.up();
}
