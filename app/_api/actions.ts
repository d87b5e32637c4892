'use server';

import { revalidatePath } from 'next/cache';
import { headers } from 'next/headers';
import { redirect } from 'next/navigation';
import { z } from 'zod';
import { requireCaller } from '@/app/_api/page';
import { endSession } from '@/app/_api/sessions';
import { deleteToken, issueToken } from '@/lib/control/access/tokens';
import { parseWith } from '@/lib/definitions/issues';
import { limits } from '@/lib/limits';

const tokenName = z.string().trim().min(1).max(limits.nameLengthMax);

export async function signOut(): Promise<void> {
  await endSession(await headers());
  redirect('/sign-in');
}

/** Returns the token. This is the only time that it can be shown. */
export async function createToken(name: string): Promise<string> {
  const caller = await requireCaller('administer');
  const token = await issueToken(parseWith(tokenName, name), caller);
  revalidatePath('/settings/tokens');
  return token;
}

export async function revokeToken(id: string): Promise<void> {
  await requireCaller('administer');
  await deleteToken(parseWith(z.string(), id));
  revalidatePath('/settings/tokens');
}
