// Calls to the WebAssembly module, with JSON for their options, results and errors.
import type { Diagnostic } from "./types.js";

/** What every operation throws. "Unsolvable" and "undecided" are results, and throw nothing. */
export class SlideError extends Error {
  override name = "SlideError";

  constructor(
    message: string,
    /** A mistake in `.slide` text or in imported text, a move that cannot be made, or a wrong option. */
    readonly kind: "invalid" | "import" | "illegal-move" | "unsupported",
    /** Every mistake in `.slide` text. */
    readonly diagnostics: Diagnostic[],
  ) {
    super(message);
  }
}

/** @internal */
export function guarded<T>(work: () => T): T {
  try {
    return work();
  } catch (thrown) {
    if (typeof thrown !== "string") throw thrown;
    const { message, kind, diagnostics } = JSON.parse(thrown) as SlideError;
    throw new SlideError(message, kind, diagnostics);
  }
}

/** The module would read memory at random if it were given anything else. @internal */
export function checkedText(text: unknown): string {
  if (typeof text !== "string") throw new TypeError("the text must be a string");
  return text;
}

/** JSON would turn such a number into null, which stands for the default. @internal */
export function asJson(options: object): string {
  return JSON.stringify(options, (key, value: unknown) => {
    if (typeof value !== "number" || Number.isFinite(value)) return value;
    throw new SlideError(`\`${key}\` must be a finite number`, "unsupported", []);
  });
}

/** @internal */
export function call(native: { call(name: string, options: string): string }, name: string, options: object = {}): unknown {
  return JSON.parse(guarded(() => native.call(name, asJson(options))));
}
