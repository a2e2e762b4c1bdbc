// The solver runs in workers, so that typing never waits. One gives up any search after a moment,
// and is asked first. What it leaves goes to a patient worker, which is cancelled by being ended.
import type { Answer, Kind, Request, Result, ToWorker } from "./protocol.js";

const compiled = fetch("slidec_bg.wasm").then(async (response) => WebAssembly.compile(await response.arrayBuffer()));
const NEVER = new AbortController().signal;

class SolverWorker {
  #worker: Worker | undefined;
  /** It settles when the last request in the queue has been dealt with. */
  #queue: Promise<unknown> = Promise.resolve();

  constructor(private readonly isPatient: boolean) {}

  /** It rejects once the signal is aborted, so that a stale result is never used. */
  ask<K extends Kind>(text: string, request: Request<K>, signal = NEVER): Promise<Answer<K>> {
    const answer = this.#queue.then(async () => {
      const message = { module: await compiled, isPatient: this.isPatient, text, request: JSON.stringify(request) };
      signal.throwIfAborted();
      const json = await this.#send(message, this.isPatient ? signal : NEVER);
      signal.throwIfAborted();
      return JSON.parse(json) as Answer<K>;
    });
    this.#queue = answer.catch(() => undefined);
    return answer;
  }

  #send(message: ToWorker, signal: AbortSignal): Promise<string> {
    const worker = (this.#worker ??= new Worker("worker.js", { type: "module" }));
    const listening = new AbortController();
    return new Promise<string>((resolve, reject) => {
      const end = (reason: Error) => {
        worker.terminate();
        this.#worker = undefined;
        reject(reason);
      };
      worker.onmessage = ({ data }: MessageEvent<string>) => {
        resolve(data);
      };
      worker.onerror = (event) => {
        event.preventDefault();
        end(new Error(`The solver stopped unexpectedly, perhaps for lack of memory: ${event.message}`));
      };
      const cancel = () => {
        end(signal.reason as Error);
      };
      signal.addEventListener("abort", cancel, { signal: listening.signal });
      worker.postMessage(message);
    }).finally(() => {
      listening.abort();
    });
  }
}

const hurried = new SolverWorker(false);

/** For a request that needs no search, or can do without. */
export async function askAtOnce<K extends Kind>(text: string, request: Request<K>, signal?: AbortSignal): Promise<Result<K>> {
  return (await hurried.ask(text, request, signal)).result;
}

/** One use of the solver, such as planning. A new request cancels the last. */
export class Searcher {
  readonly worker = new SolverWorker(true);
  #controller = new AbortController();

  /** Cancels the last request, and returns the signal for the next. */
  cancel(): AbortSignal {
    this.#controller.abort();
    this.#controller = new AbortController();
    return this.#controller.signal;
  }

  /** `onPartial` gets each result that a longer search is going to add to. */
  async ask<K extends Kind>(text: string, request: Request<K>, onPartial?: (result: Result<K>) => void): Promise<Result<K>> {
    const signal = this.cancel();
    let answer = await hurried.ask(text, request, signal);
    while (!answer.isFinal) {
      onPartial?.(answer.result);
      answer = await this.worker.ask(text, request, signal);
    }
    return answer.result;
  }
}
