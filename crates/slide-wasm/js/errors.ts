import type { Diagnostic } from "./types.js";

/** What every operation throws. "Unsolvable" and "undecided" are results, and throw nothing. */
export class SlideError extends Error {
  override name = "SlideError";

  constructor(
    message: string,
    /** A mistake in `.slide` text or in imported text, a move that cannot be made, or one of the two subclasses. */
    readonly kind: "invalid" | "import" | "illegal-move" | "unsupported",
    /** Every mistake in `.slide` text. */
    readonly diagnostics: Diagnostic[] = [],
  ) {
    super(message);
  }
}

/** An option is wrong, whatever the puzzle. */
export class OptionError extends SlideError {
  override name = "OptionError";

  constructor(message: string) {
    super(message, "unsupported");
  }
}

/** What was asked for does not apply to this puzzle. */
export class NotApplicableError extends SlideError {
  override name = "NotApplicableError";

  constructor(message: string) {
    super(message, "unsupported");
  }
}
