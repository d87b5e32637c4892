import { createHmac, createSecretKey } from 'node:crypto';

/** What `HASH` gives: 128 bits of HMAC-SHA-256. */
export function keyedHash(secret: string): (text: string) => string {
  const key = createSecretKey(secret, 'utf8');
  return (text) => createHmac('sha256', key).update(text).digest('hex').slice(0, 32);
}
