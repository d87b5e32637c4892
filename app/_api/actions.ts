'use server';

import { headers } from 'next/headers';
import { redirect } from 'next/navigation';
import { requireCaller } from '@/app/_api/page';
import { endSession } from '@/app/_api/sessions';
import { issueToken } from '@/lib/control/access/tokens';

export async function signOut(): Promise<void> {
  await endSession(await headers());
  redirect('/sign-in');
}

/** Returns a token that may only send events. This is the only time that it can be shown. */
export async function createToken(name: string): Promise<string> {
  const caller = await requireCaller('account');
  await requireCaller('send');
  return (await issueToken({ name, rights: ['send'] }, caller)).token;
}
