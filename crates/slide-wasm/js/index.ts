export { NotApplicableError, OptionError, SlideError } from "./errors.js";
export { Game } from "./game.js";
export { type Collection, generate, pack, scramble } from "./making.js";
export { analyze, format, importText, parse, Puzzle } from "./puzzle.js";
export type * from "./types.js";
