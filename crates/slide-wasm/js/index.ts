export { SlideError } from "./calls.js";
export { Game } from "./game.js";
export { format, importText, parse, Puzzle } from "./puzzle.js";
export type * from "./types.js";
