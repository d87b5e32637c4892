/** A made-up business, as a pure function of time, so that a restart goes on exactly where it stopped. */
export interface Scenario {
  /** How much history to send first, so that charts are full at once. */
  historyMs: number;
  /** The events sent in [from, to), in order. Cutting a period anywhere gives the same events. */
  eventsBetween(from: number, to: number): object[];
}
