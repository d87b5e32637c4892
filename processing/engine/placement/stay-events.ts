import type { Draft } from '../draft';
import type { StoredValue } from '../stored-value';

/** What a stay keeps of each event, so that it can be cut in two: its time, whether it had a stage, its key as it spelled it, and each aggregate's input. */
export type KeptEvent = [time: number, hasStage: 0 | 1, key: StoredValue[], ...inputs: StoredValue[]];

const CHUNK_EVENTS = 16;

/** Events in order of arrival, in chunks, so that adding one writes little. */
export class KeptEvents {
  constructor(
    private readonly draft: Draft,
    private readonly keyOf: (chunk: number) => string,
  ) {}

  /** `count` is how many there were. */
  add(event: KeptEvent, count: number): void {
    const key = this.keyOf(Math.floor(count / CHUNK_EVENTS));
    this.draft.set(key, count % CHUNK_EVENTS === 0 ? [event] : [...(this.draft.get<KeptEvent[]>(key) ?? []), event]);
  }

  /** Removes and gives them. */
  take(count: number): KeptEvent[] {
    return Array.from({ length: Math.ceil(count / CHUNK_EVENTS) }, (_, chunk) => {
      const events = this.draft.get<KeptEvent[]>(this.keyOf(chunk)) ?? [];
      this.draft.delete(this.keyOf(chunk));
      return events;
    }).flat();
  }
}
