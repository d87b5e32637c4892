import { alertsLimits } from './limits-new/alerts';
import { drillLimits } from './limits-new/drill';
import { aiLimits } from './limits-new/ai';
import { briefingsLimits } from './limits-new/briefings';
import { editorLimits } from './limits-new/editor';
import { methodsLimits } from './limits-new/methods';
import { peopleLimits } from './limits-new/people';
import { scheduleLimits } from './limits-new/schedule';
import { startLimits } from './limits-new/start';
import { storageLimits } from './limits-new/storage';
import { storesLimits } from './limits-new/stores';
import { webLimits } from './limits-new/web';

const MB = 1024 * 1024;

/** Every limit in one place. `docs/limits.md` lists the ones that users can meet. */
export const limits = {
  ...peopleLimits,
  ...briefingsLimits,
  ...aiLimits,
  ...drillLimits,
  ...alertsLimits,
  ...startLimits,
  ...editorLimits,
  ...storageLimits,
  ...webLimits,
  ...storesLimits,
  ...methodsLimits,
  ...scheduleLimits,
  /** A request is held in memory until it is stored, so that it is taken whole or not at all. Counted unpacked. */
  requestBytesMax: 128 * MB,
  /** Just under what a Kafka broker takes by default, so that the same events fit everywhere. */
  eventBytesMax: 1_000_000,
  /** Definitions and queries are written by hand; more than this is a file sent to the wrong place. */
  definitionBytesMax: 2 * MB,
  /** How many values of a CSV column decide whether it holds numbers. */
  csvSampleValues: 1000,
  /** Rows wait in memory until each column has that many values. Past these, a sparse one is judged by what it has. */
  csvHeldCellsMax: 1_000_000,
  csvHeldBytesMax: 16 * MB,
  /** As JSON each row repeats the column names. A request may grow to this many times its limit. */
  csvGrowthMax: 8,
  /** The unit of storage and of reading in a topic. Larger ones delay the first results of a big request. */
  topicBatchBytes: 1 * MB,
  /** Names end up in paths, topic names and index names. */
  nameLengthMax: 100,
  /** Stops a small YAML file from unfolding into a huge one. */
  yamlAliasesMax: 100,

  /** Parsing and evaluating recurse, so depth is bounded well inside the stack. */
  expressionLengthMax: 20_000,
  expressionDepthMax: 50,
  /** Flattening and writing an event recurse too. */
  eventDepthMax: 200,
  /** Each element of an unnested list carries a copy of the rest of its event. */
  unnestedBytesMax: 16 * MB,
  /** A hopping window costs one summary update per window that an event falls in. A day by the minute fits. */
  windowsPerEventMax: 1440,
  /** A percentile keeps this many values as they are, then rounds them into at most `sketchValuesMax` counts. */
  exactValuesMax: 10_000,
  sketchValuesMax: 4096,
  /** OpenSearch's default too. Further fields are kept as JSON in `_overflow`. */
  datasetFieldsMax: 1000,
  /** A field with a longer name goes there too: every query reads the list of names. */
  fieldNameLengthMax: 1000,
  /** OpenSearch is sent rows in requests of about this many characters, each taken by one thread for each shard. */
  bulkLengthMax: 1 * MB,
  /** How long OpenSearch remembers a removed row, so that a worker that wakes and repeats a write cannot revive it. */
  removedRowsKeptMs: 7 * 24 * 3_600_000,
  /** On OpenSearch a distinct count or percentile is exact while all its groups together have no more different values. */
  exactQueryValuesMax: 50_000,

  /** Workers share out this many slots, so it is also the most workers that can have work. */
  parallelismMax: 60,
  /** One step is one checkpoint. A longer one writes each summary less often, but holds more and shows its results later. */
  stepMs: 1000,
  stepBytes: 16 * MB,
  stepRowsMax: 50_000,
  stepTimersMax: 20_000,
  /** State kept in memory for each app, counted as JSON: about 150,000 typical summaries. */
  stateCacheBytes: 32 * MB,
  /** A partition that is read to its end is idle after this long without an event. */
  idleMs: 1000,
  /** An import that has sent nothing for this long is taken as broken off, and stops holding time back. */
  importHoldMs: 5 * 60_000,
  /** An event dated further than this after its arrival comes from a wrong clock, and does not move time. */
  clockSkewMs: 5 * 60_000,
  /** Rows that a lookup reads ahead at a time, reads at most in one go, and keeps in memory. */
  lookupRowsAhead: 5000,
  lookupRowsMax: 50_000,
  lookupCachedRowsMax: 200_000,
  /** A lookup stops waiting for the app that writes its dataset when that has not moved for this long. */
  lookupStallMs: 10_000,
  /** A record about a time this long ago is history to an `ai` step, however it was sent. */
  textIsHistoryAfterMs: 3_600_000,
  /** Records wait for an outside system in rows of about this size. */
  queuedChunkBytes: 256 * 1024,
  /** The longest wait between tries of an outside system. */
  outsideRetryMs: 15_000,
  /** Rejected events that one step takes again. Each can be as large as `eventBytesMax`. */
  retriedPerStepMax: 200,
  /** Rejected events are counted under this many reasons, and the rest together. */
  rejectedReasonsMax: 50,
  /** How many of an operation's summaries are looked through for those of one key, newest first. */
  stateScanRowsMax: 200_000,
  /** Each has a reader of its own. */
  ingressTopicsMax: 16,
  /** A lookup that waits holds up its whole app. */
  lookupWaitMsMax: 60 * 60_000,
  /** New events are refused below this, so that checkpoints and datasets still have room. */
  diskFreeBytesMin: 256 * MB,

  /** One request of an import: what a break makes it send again. */
  importPartBytes: 4 * MB,
  /** Long enough for a server to restart. */
  importRetryMs: 60_000,
  /** How far back an import looks for the reason of its first rejected event. */
  importReasonsMax: 100,
  /** A table is held in memory to be aligned, and nobody scrolls through more. */
  terminalRowsMax: 1000,

  queryRowsDefault: 1000,
  /** A reply is built in memory and crosses a process boundary. */
  queryRowsMax: 100_000,
  /** Groups are held in memory where they must be filtered or ordered by a ratio. */
  queryGroupsMax: 500_000,
  /** A backlog of medians, extremes or distinct counts is read once for each bucket. */
  backlogBucketsMax: 1000,
  queryMs: 30_000,
  /** The least time between two runs of one live query: quicker than a reader can follow. */
  liveRefreshMs: 100,

  /** How long a write to the control database waits for another process's. Each takes milliseconds. */
  controlWaitMs: 10_000,
  /** Connections to Postgres that one process may use for queries. A worker has one more, for signals. */
  postgresConnectionsMax: 10,
  /** How long a call waits for a connection to Postgres, a new one or one in use. */
  postgresConnectMs: 5000,
  /** Postgres cancels a statement after this. The largest checkpoint takes about a second. */
  postgresStatementMs: 15_000,
  /** Repeats of a signal to other workers within this are sent as one. */
  signalFoldMs: 25,
  /** How long `doctor` gives each check. They run side by side. */
  doctorWaitMs: 8000,
  passwordLengthMin: 10,
  passwordLengthMax: 128,
  /** A sign-in lasts this long, used or not. */
  sessionMs: 30 * 24 * 3_600_000,
  /** Wrong passwords for one email address in `signInWindowMs`: room for typing errors, none for guessing. */
  signInFailuresMax: 10,
  /** Attempts for all addresses together in that time. Each costs a password hash, about 0.1 s of a core. */
  signInAttemptsMax: 600,
  signInWindowMs: 5 * 60_000,
  /** A rejected event is listed whole, and can be as large as `eventBytesMax`. */
  rejectedEventsDefault: 100,
  rejectedEventsMax: 1000,
  /** Idempotency keys and file ids are stored with the events. */
  requestKeyLengthMax: 255,

  /** Each tile keeps a few live queries running. */
  dashboardTilesMax: 60,
  /** A tile's rows are sent again whole on each change. */
  tileRowsMax: 200,
  /** Entries of a leaderboard, or markers in lanes. */
  tileEntriesMax: 500,
  /** Lanes in one tile, and stages across it. */
  tileLanesMax: 24,
  /** A process map with more arrows cannot be read, and is slow to lay out. */
  tilePathsMax: 100,
  /** A page of a table is found by reading all the rows before it, on each change. */
  tablePagedRowsMax: 5000,
  /** Each step of a funnel is a live query. */
  funnelStepsMax: 10,
  /** A text tile is a note, not a document. */
  textLengthMax: 10_000,
  /** Thinner bars cannot be seen. */
  histogramBinsMax: 200,
  tilePointsMax: 20_000,
  /** More colours than this cannot be told apart. */
  tileSeriesMax: 8,
  /** Filters live in the URL, and servers refuse one much longer than this many values make it. */
  filterValuesMax: 100,
  /** The dashboards that one browser's visible tabs may follow on their shared stream. */
  streamFeedsMax: 60,
  /** A wall follows all its dashboards at once, so that each is ready when its turn comes. */
  wallDashboardsMax: 10,
  /** How long a wall shows each screen. */
  wallSecondsMin: 2,
  wallSecondsDefault: 30,
  wallSecondsMax: 3600,
  /** A CSV export is built in memory, from one query. */
  exportRowsMax: 100_000,
  /** Steps that the builder can undo. Each holds the tiles that it changed. */
  undoStepsMax: 200,
  /** A list of records is read a page at a time. */
  recordsPerPage: 50,
  /** The records of one case, on one page. */
  recordsPageRowsMax: 500,
  /** How often a dashboard's stream says that it is alive: far inside the 60 s after which proxies cut a quiet one. */
  streamPulseMs: 3000,
  /** A stream ends after this and the page opens another, so that a sign-out or a revoked token takes effect. */
  streamLifeMs: 60_000,
  /** A dashboard says "Live" while its latest event is no older than this, and no more than so many wait. */
  liveEventAgeMs: 60_000,
  liveLagMax: 1000,
} as const;
