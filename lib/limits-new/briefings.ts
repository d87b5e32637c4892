export const briefingsLimits = {
  /** The most figures that a briefing reads. Each is up to five queries, and lengthens the prompt. */
  briefingFiguresMax: 12,
  /** The groups that are searched for movers. With more, one that is missing from a period's largest is passed over. */
  briefingGroupsMax: 200,
  /** A briefing is read in a minute, so further incidents are only counted, and further figures get no movers. */
  briefingIncidentsMax: 3,
  briefingMoversMax: 2,
  /** Past periods that rules write up when a briefing is new or has been away: by default, and at most. */
  briefingHistoryDefault: 7,
  briefingHistoryMax: 100,
  /** How long a briefing waits for its alerts and forecasts to reach its period, and a request for the data to settle. */
  briefingPatienceMs: 90_000,
  /** In a tile, on a page and in one reply. */
  textsShownMax: 100,
  /** Of an audience or a focus, which go into every prompt. */
  briefingWishLengthMax: 500,
  /** A long incident keeps changing, and each new summary is paid for. After this many, rules write until it ends. */
  incidentSummaryCallsMax: 3,
} as const;
