export const methodsLimits = {
  /** With fewer known values there is nothing left to try a forecast on, so its band would be a guess. */
  forecastHistoryPeriodsMin: 8,
  /** Fifteen days of minutes, so that even that step sees each weekday twice. A fit's time grows in step with it. */
  forecastHistoryPeriodsMax: 21_600,
  /** A week of minutes. Each trial of the backtest forecasts this far too. */
  forecastLeadPeriodsMax: 10_080,
  /** Steps between a file's first row and its last. More is a wrong date, and would fill the memory. */
  forecastFilePeriodsMax: 5_000_000,
  /** Each field is one query for every segment that an explanation looks inside. */
  explainFieldsMax: 16,
  /** Segments looked inside. With eight fields, this keeps an explanation to about 60 queries. */
  explainLooksMax: 8,
  /** Of a field with more values than this, an explanation considers the commonest. */
  explainValuesMax: 300,
  /** Lower ranks mostly repeat the higher ones. */
  explainSegmentsMax: 8,
} as const;
