const MB = 1024 * 1024;

export const storesLimits = {
  /** A person waits for the test of a connection or a source. */
  connectorTestMs: 15_000,
  /** Enough to see the events' shape. */
  sourceSampleEvents: 5,
  /** A source's status lists this many of its problems, and counts the rest. */
  sourceProblemsMax: 20,
  /** What a source asks an outside system for its status is kept this long, however many pages show it. */
  sourceFactsMs: 3000,
  /** Change capture stops reading while this much waits to be stored, so a transaction of any size fits in memory. */
  captureHeldBytes: 4 * MB,
  /** How often change capture tells Postgres its place, which lets it free its log and keeps it from hanging up. */
  captureReportMs: 1000,
  /** How often a captured table is checked again. Until then a dropped key fails its owner's updates. */
  captureCheckMs: 5000,
  /** How soon a slot that could not be dropped is tried again. */
  slotDropRetryMs: 3000,
  /** A bucket that sends nothing for this long is taken as gone. */
  bucketSilenceMs: 60_000,
  /** A file is made in memory, so that it is written in one piece. */
  fileMegabytesMax: 128,
  fileEventsMax: 1_000_000,
} as const;
