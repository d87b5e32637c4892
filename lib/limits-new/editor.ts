export const editorLimits = {
  /** A preview runs on the worker's own thread at each pause in typing, one event at a time. */
  previewEventsMax: 200,
  /** The samples travel with each preview, and must leave room for the app in a request. */
  previewEventsBytesMax: 512 * 1024,
  /** What a preview shows of one step's output for one event, such as a long list that is unnested. */
  previewOutputsMax: 10,
  /** Each comes with its whole text. Older ones are kept, and can still be rolled back to by number. */
  versionsListedMax: 100,
} as const;
