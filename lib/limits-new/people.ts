export const peopleLimits = {
  /** An invitation may wait out a week's leave, but should not lie in an inbox for ever. */
  invitationMs: 7 * 24 * 3_600_000,
  /** A reset link opens an account that exists, so it lives less long than an invitation. */
  resetLinkMs: 24 * 3_600_000,
  /** Longer than any name or email address. */
  auditSubjectLengthMax: 500,
  /** Entries of the audit log on one page, and the most that one call may ask for. */
  auditPageRows: 50,
  auditPageRowsMax: 1000,
  /** Names in one team or one token's scope. They are read at each call. */
  scopeNamesMax: 500,
  /** Ten years. A token that should last longer is made with no end. */
  tokenDaysMax: 3650,
  /** The longest address that mail can carry. */
  emailLengthMax: 254,
  /** How long a stream may go on sending without asking whether its caller still may have it. Asking is a few reads. */
  accessRecheckMs: 1000,
  /** Someone is waiting on a form or at the sign-in page. */
  identityProviderWaitMs: 10_000,
} as const;
