export const alertsLimits = {
  /** Each has a state in every checkpoint of its alert: about 6 kB where it learns what is usual. */
  alertSeriesMax: 5000,
  /** An alert asks whether a period has closed a few times a second, and commits at each. */
  alertPeriodMsMin: 1000,
  /** The most periods that an alert can be told to wait before it fires or resolves. */
  alertPatiencePeriodsMax: 100,
  /** A new alert goes through four weeks, to learn each hour of the week, but no more or fewer periods than these. */
  alertPastMs: 28 * 86_400_000,
  alertPastPeriodsMax: 4032,
  alertPastPeriodsMin: 60,
  /** Where each period is a query of its own, as for cases that are open too long. */
  alertPastQueriesMax: 96,
  /** Past periods that share one reading and one commit. */
  alertStridePeriods: 336,
  /** A step that judges more values than this goes to a thread. Below it, the copying would cost more. */
  alertInlineValuesMax: 5000,
  /** A series with no records for this long, and for this many periods, is no longer watched. */
  alertForgetMs: 14 * 86_400_000,
  alertForgetPeriods: 12,
  /** A forecast learns from an incident, so one from before it is used, up to this many steps ahead. */
  alertLeadMax: 12,
  /** How often an unfinished period is held against a threshold, and breaches against late events. Each is a query. */
  alertGlanceMs: 2000,
  alertRecheckMs: 10_000,
  /** An alert that cannot be evaluated for this long tells its egresses. A restart or a rebuild is usually shorter. */
  alertBlindMs: 10 * 60_000,

  /** Series that go wrong within this many periods of an incident's opening join it. */
  incidentJoinPeriods: 3,
  /** An incident's chart has this many periods on each side, and late events are looked for as long after it. */
  incidentContextPeriods: 24,
  /** An incident is one row, which is written at each period. These keep it small. */
  incidentPointsMax: 240,
  incidentChartedMax: 8,
  incidentBreachesMax: 100,
  incidentNotesMax: 30,
  /** Each explanation is dozens of queries, so a step through history explains only its newest incidents. */
  incidentsExplainedMax: 6,
  /** Of so many text fields, causes are looked for in the best few that have at most so many values. Ids have more. */
  causeCandidatesMax: 40,
  causeFieldsMax: 8,
  causeValuesMax: 200,
  /** A notification waits no longer than this for its causes. */
  incidentExplainMs: 20_000,
  /** One that ended by itself still counts on the badge for this long, so that a night's trouble is seen. */
  incidentAttentionMs: 48 * 3_600_000,
  incidentsListedMax: 500,
  snoozeMinutesMax: 31 * 24 * 60,
  commentLengthMax: 4000,
} as const;
