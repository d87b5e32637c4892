const MB = 1024 * 1024;

export const storageLimits = {
  /** A page of a topic's events crosses from the worker whole. It ends early at `topicPageBytes`. */
  topicPageEventsMax: 5000,
  topicPageBytes: 8 * MB,
  /** A topic has no index, so one request searches this much and then says where to go on. */
  topicSearchBytes: 64 * MB,
  /** How often retention is applied. Each time costs a scan of the times in every dataset that has one. */
  sweepMs: 60_000,
  /** Less free space than this is not worth rewriting the datasets' file for. */
  reclaimedBytesMin: 4 * MB,
  /** An erased value is a name, an address or an id. */
  erasedValueLengthMax: 500,
  /** The reports of older erasures are kept, and not listed. */
  erasuresListedMax: 100,
  /** Each page of a dataset's records is a query for all the pages up to it. */
  datasetPagesMax: 20,
} as const;
