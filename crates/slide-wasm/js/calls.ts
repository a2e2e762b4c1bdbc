// Calls to the WebAssembly module, with JSON for their options, results and errors.
import { NotApplicableError, OptionError, SlideError } from "./errors.js";
import type { Diagnostic, Progress, Watching } from "./types.js";

interface Failure {
  message: string;
  kind: "invalid" | "import" | "illegal-move" | "wrong-option" | "not-applicable";
  diagnostics: Diagnostic[];
}

/** The module is in the middle of a search while `onProgress` runs. */
let isReporting = false;

/** @internal */
export function guarded<T>(work: () => T): T {
  if (isReporting) throw new Error("slidec cannot be called from within `onProgress`");
  try {
    return work();
  } catch (thrown) {
    if (typeof thrown !== "string") throw thrown;
    const { message, kind, diagnostics } = JSON.parse(thrown) as Failure;
    if (kind === "wrong-option") throw new OptionError(message);
    throw kind === "not-applicable" ? new NotApplicableError(message) : new SlideError(message, kind, diagnostics);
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
    throw new OptionError(`\`${key}\` must be a finite number`);
  });
}

/** An exception from `onProgress` stops the work, and is thrown once that has ended. @internal */
export function watched(
  { onProgress, signal, ...options }: Watching,
  work: (options: string, watcher: { report(progress: string): boolean }) => string,
): unknown {
  const thrown: unknown[] = [];
  const report = (progress: string) => {
    isReporting = true;
    try {
      if (thrown.length === 0) onProgress?.(JSON.parse(progress) as Progress);
    } catch (error) {
      thrown.push(error);
    }
    isReporting = false;
    return thrown.length > 0 || signal?.aborted === true;
  };
  const result = guarded(() => work(asJson(options), { report }));
  if (thrown.length > 0) throw thrown[0];
  return JSON.parse(result);
}
