const DAY_MS = 86_400_000;

export const aiLimits = {
  /** The default caps for all models together. They cover twenty hourly texts, and cost about a dollar on a mid-priced model. */
  modelCallsPerDay: 500,
  modelTokensPerDay: 500_000,
  /** An event's text can be of any length, and each character is paid for. */
  promptLengthMax: 24_000,
  /** After this many failures in a row a model is taken as dead, so that a backlog does not wait for each time-out. */
  modelFailuresMax: 2,
  /** How long a dead model is left alone before one call tries it again. Each such failure doubles it, up to the most. */
  modelRestMs: 30_000,
  modelRestMsMax: 600_000,
  /** A worker that is asking a model says so this often. After three silences another takes over. */
  modelClaimMs: 4000,
  /** Writings and cached answers that nobody has read or needed for this long are dropped. The texts stay in their rows. */
  writingUnusedMs: 400 * DAY_MS,
  /** For each app or briefing, so that a busy one cannot push out the others'. A writing takes a few kB. */
  writingsPerOwnerMax: 20_000,
  modelAnswersMax: 200_000,
  /** Those limits are applied this often, while texts are being written. */
  writingSweepMs: 60_000,
  /** In one request, whose address must stay short. */
  writingsReadMax: 200,
} as const;
