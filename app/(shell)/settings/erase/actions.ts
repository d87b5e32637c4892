'use server';

import { revalidatePath } from 'next/cache';
import { erasePerson, findPerson } from '@/app/_api/erasures';
import { report } from '@/app/_api/errors';
import { failureOf } from '@/app/_api/form';
import { requireCaller } from '@/app/_api/page';
import type { ErasureRequest, Findings } from '@/lib/calls/storage';

export async function findRecords(request: ErasureRequest): Promise<Findings | { failure: string }> {
  await requireCaller('administer');
  try {
    return await findPerson(request);
  } catch (error) {
    return { failure: report(error).detail };
  }
}

/** Gives what went wrong, if anything. */
export async function eraseRecords(request: ErasureRequest): Promise<string | undefined> {
  const caller = await requireCaller('administer');
  return failureOf(async () => {
    await erasePerson(request, caller);
    revalidatePath('/settings/erase');
  });
}
