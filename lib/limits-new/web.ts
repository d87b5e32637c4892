export const webLimits = {
  /** Room for a chain of certificates, or a service account's key file. */
  secretLengthMax: 64 * 1024,
  /** The key is not stretched, so it must be too long to guess. */
  secretKeyLengthMin: 32,
  /** A reply is held whole while it is read. This is counted after decompression. */
  httpReplyBytesMax: 16 * 1024 * 1024,
  /** More than this is a loop. */
  httpRedirectsMax: 5,
  /** Each call in flight may hold a whole reply. */
  httpConcurrencyMax: 64,
  /** A longer Retry-After is more likely a mistake than a wish, so the service is asked again after this long. */
  retryAfterMsMax: 3_600_000,
  /** A call sits out a Retry-After up to this long. Past it the call fails, so that the wait shows in a status. */
  retryAfterWaitMsMax: 10_000,
  /** How much of a failed reply is quoted in its error. */
  httpExcerptLengthMax: 200,
  /** A shorter secret may be in a good reply by chance, and hiding it there would change the data. */
  hiddenSecretLengthMin: 16,
  /** For a token endpoint, a chat service and a mail server, which have no time-out of their own to set. */
  serviceTimeoutMs: 15_000,
  /** The JSON of the answers that one enrich step remembers. */
  enrichCacheBytesMax: 32 * 1024 * 1024,
  /** An API that always names a next page would otherwise be read for ever, with no pause. */
  pollPagesMax: 1000,
  /** After failures a source waits longer each time, up to this or its own interval, to spare the API's quota. */
  pollRetryMsMax: 60_000,
  /** Web servers often refuse more than a megabyte. */
  webhookBatchBytesMax: 512 * 1024,
  /** Teams takes 28 KB, and drops a larger message after saying that it has accepted it. */
  chatMessageBytesMax: 24_000,
  /** Longer text is cut. Slack shows about this much in one message. */
  chatTextLengthMax: 8000,
  /** Slack's limit for a heading, and more than a mail program shows of a subject. */
  messageTitleLengthMax: 150,
  /** Mail servers must take 100, and many take no more. */
  emailRecipientsMax: 50,
} as const;
