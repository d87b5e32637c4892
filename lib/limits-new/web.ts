export const webLimits = {
  /** Room for a chain of certificates, or a service account's key file. */
  secretLengthMax: 64 * 1024,
  /** The key is not stretched, so it must be too long to guess. */
  secretKeyLengthMin: 32,
} as const;
