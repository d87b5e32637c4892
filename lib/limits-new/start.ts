const MB = 1024 * 1024;

export const startLimits = {
  /** A workbook cannot be streamed, so it is held whole. Unpacked, this is about 600,000 rows of ten cells. */
  workbookBytesMax: 256 * MB,
  /** The heap of the thread that reads one. A small file can claim millions of empty cells. */
  workbookHeapMbMax: 1024,
  /** A file waits on the server's disk until it is loaded. Counted as it is sent, and again as JSON Lines. */
  uploadBytesMax: 16 * 1024 * MB,
  /** An upload that nobody has loaded is deleted after this. */
  uploadKeptMs: 6 * 3_600_000,
  /** Each takes a core while it reads. Further ones wait their turn. */
  uploadThreadsMax: 2,
  /** Fields that are described on the page. The rest are stored all the same. */
  profileFieldsMax: 300,
  /** The first rows, which go to the browser to draft a dashboard from. */
  profileRowsMax: 2000,
  profileRowsBytesMax: 1 * MB,
  /** Eight bytes each, for all the fields that may yet be unique. Past it, a field is not proposed as the id. */
  profileHashesMax: 16 * 1024 * 1024,
  /** A field's different values are counted exactly up to this, and then estimated to within a few percent. */
  profileDistinctExactMax: 4096,
  /** Events of whole cases that are kept to learn how cases end. */
  profileCaseEventsMax: 200_000,
  /** A field with more values than this is no stage. */
  profileStagesMax: 60,
  /** A topic has no end, so it is judged by its first events. */
  profileTopicEventsMax: 200_000,
  importsListedMax: 200,
} as const;
