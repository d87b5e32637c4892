const MB = 1024 * 1024;

export const storageLimits = {
  /** A page of a topic's events crosses from the worker whole. It ends early at `topicPageBytes`. */
  topicPageEventsMax: 5000,
  topicPageBytes: 8 * MB,
  /** A topic has no index, so one request searches this much and then says where to go on. */
  topicSearchBytes: 64 * MB,
} as const;
