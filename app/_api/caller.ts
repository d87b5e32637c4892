import { callerOfSession } from '@/app/_api/sessions';
import type { Caller } from '@/lib/control/access/rights';
import { callerOfToken } from '@/lib/control/access/tokens';

/** A bearer token decides alone: a wrong one is not excused by a cookie. */
export function identify(headers: Headers): Promise<Caller | null> {
  const token = /^Bearer +(.+)$/i.exec(headers.get('authorization') ?? '')?.[1];
  return token === undefined ? callerOfSession(headers) : callerOfToken(token);
}
