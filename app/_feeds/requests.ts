import { z } from 'zod';
import { parseWith } from '@/lib/definitions/issues';
import { limits } from '@/lib/limits';

/** Reads `{ feeds: { KEY: request } }`. */
export function readFeeds<Feed extends z.ZodType>(feed: Feed, body: unknown): [string, z.infer<Feed>][] {
  const feeds = z
    .record(z.string().max(limits.nameLengthMax), feed)
    .refine(
      (given) => Object.keys(given).length <= limits.streamFeedsMax,
      `A stream carries at most ${limits.streamFeedsMax} feeds.`,
    );
  return Object.entries(parseWith(z.strictObject({ feeds }), body).feeds);
}
