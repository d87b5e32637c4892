export const scheduleLimits = {
  /** How often a forecast, alert or briefing that is due asks whether its period has closed. */
  schedulePollMs: 250,
  /** How often one that is not due, or is held up, looks for history that has been loaded since. */
  scheduleRestMs: 3000,
  /** After a start, sources and senders have this long to deliver what they held, before silence counts as no events. */
  scheduleWarmUpMs: 20_000,
  /** Events that arrive later than this after their time come in loads, so silence after them says nothing. */
  promptArrivalMs: 15 * 60_000,
  /** A period that ended longer ago than this is history, and nobody is sent a message. Leaves room for a daily load. */
  newsMs: 48 * 3_600_000,
  /** Each thread has a heap of its own. One core is always left for events and pages. */
  scheduleThreadsMax: 4,
  scheduleThreadIdleMs: 5000,

  /** Each step of each series is a stored row, at every period. */
  forecastHorizonMax: 1000,
  /** Each is a query and a fit, at every period. */
  forecastSeriesMax: 200,
  /** A week of hours. Each is a fit for each series. */
  backtestPeriodsDefault: 168,
  backtestPeriodsMax: 2000,
  /** Periods of a backtest that share one reading of history and one commit, and the most rows that they may make. */
  backtestStridePeriods: 12,
  backtestStrideRows: 20_000,
  /** An outside model that fails is asked again after this, then twice as long, and so on. Calls may cost money. */
  outsideModelRetryMs: 5000,
  /** A chart of a forecast is drawn step by step, and more cannot be told apart. */
  forecastPastPointsMax: 360,
  /** The newest forecasts that are scored. They are joined with actuals in memory. */
  scoredRowsMax: 30_000,
} as const;
