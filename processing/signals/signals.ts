/** Tells the other workers of a cluster that something has changed. A message is a short hint, and holds no data. */
export interface Signals {
  /** Never throws or waits. The sender does not hear it, and quick repeats may arrive as one. */
  publish(message: string): void;
  /** `onMissed` means that messages may have been lost, so that anything may have changed. */
  subscribe(listener: (message: string) => void, onMissed: () => void): void;
  close(): Promise<void>;
}

/** On one machine there is nobody to tell. */
export const NO_SIGNALS: Signals = { publish() {}, subscribe() {}, async close() {} };
