'use server';

import { revalidatePath } from 'next/cache';
import { failureOf } from '@/app/_api/form';
import { requireCaller } from '@/app/_api/page';
import { deleteSecret, storeSecret } from '@/lib/control/secrets';

/** These give what went wrong, if anything. */
export async function saveSecret(name: string, value: string): Promise<string | undefined> {
  const caller = await requireCaller('administer');
  return failureOf(async () => {
    await storeSecret(name, value, caller);
    revalidatePath('/settings/secrets');
  });
}

export async function removeSecret(name: string): Promise<string | undefined> {
  const caller = await requireCaller('administer');
  return failureOf(async () => {
    await deleteSecret(name, caller);
    revalidatePath('/settings/secrets');
  });
}
