export const drillLimits = {
  /** The periods on each side of an explained point that its chart may take in. Each is read for every segment. */
  explainAroundMax: 48,
  explainAroundPeriods: 12,
  /** Other measures that are held against their usual periods. Each is a query. */
  alongsideMeasuresMax: 12,
  /** A few usual periods say little of a measure's noise, so a smaller move than this is not pointed out. */
  alongsideShareMin: 0.2,
  /** More marks than this would hide the chart. The newest are kept. */
  chartMarksMax: 50,
  /** Lists of marks that are kept for all viewers, each of one dataset and stretch of time. */
  chartMarkListsMax: 200,
  inboxRows: 100,
  incidentRecordsPerPage: 10,
  /** The other incidents that an incident's page lists. */
  incidentNeighboursMax: 5,
} as const;
