import { headers } from 'next/headers';
import { forbidden, unauthorized } from 'next/navigation';
import { cache } from 'react';
import { identify } from '@/app/_api/caller';
import { type Caller, may, type Need } from '@/lib/control/access/rights';

export const currentCaller = cache(async () => identify(await headers()));

/**
 * Every page and server action calls this itself, since a layout does not run on each request.
 * A stranger gets a 401 and `app/unauthorized.tsx`, which leads to the sign-in page and back.
 */
export async function requireCaller(need: Need): Promise<Caller> {
  const caller = await currentCaller();
  if (!caller) unauthorized();
  // Only a route can tell which topic is meant.
  if (!may(caller, need) || (need === 'send' && caller.topics)) forbidden();
  return caller;
}
