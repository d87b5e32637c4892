/** A made-up business, as a pure function of time, so that a restart goes on exactly where it stopped. */
export interface Scenario {
  /** How much history to send first, so that charts are full at once. */
  historyMs: number;
  /**
   * The events sent in [from, to), in order. Cutting a period anywhere gives the same events. `began` is when the
   * source started, or came back after a long stop: what is too plentiful for history can begin about then.
   */
  eventsBetween(from: number, to: number, began: number): object[];
}

/** The starts of the periods of this size that [from, to) touches. */
export function periods(from: number, to: number, size: number): number[] {
  const starts: number[] = [];
  for (let start = Math.floor(from / size) * size; start < to; start += size) starts.push(start);
  return starts;
}
