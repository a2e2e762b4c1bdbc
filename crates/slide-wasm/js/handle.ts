// JavaScript frees an object of the module only once its loop has ended, if ever. So few are kept there, and any other is made again when it is used.

const MAX_KEPT = 256;

/** The one that was used longest ago comes first. */
const kept = new Set<Handle<{ free(): void }>>();

/** @internal */
export class Handle<Native extends { free(): void }> {
  #native: Native | undefined;
  #saved: string | undefined;
  readonly #make: (saved: string | undefined) => Native;
  readonly #save: () => string | undefined;

  /** `make` is given what `save` last returned. */
  constructor(make: (saved: string | undefined) => Native, save?: (native: Native) => string) {
    this.#make = make;
    this.#save = () => this.#native && save?.(this.#native);
    this.get();
  }

  /** The object must not be held while other handles are used. */
  get(): Native {
    const native = (this.#native ??= this.#make(this.#saved));
    kept.delete(this);
    kept.add(this);
    if (kept.size > MAX_KEPT) kept.values().next().value?.free();
    return native;
  }

  free(): void {
    this.#saved = this.#save() ?? this.#saved;
    this.#native?.free();
    this.#native = undefined;
    kept.delete(this);
  }
}
