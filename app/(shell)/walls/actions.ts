'use server';

import { revalidatePath } from 'next/cache';
import { z } from 'zod';
import { report } from '@/app/_api/errors';
import { requireCaller } from '@/app/_api/page';
import { createWallLink } from '@/app/_api/wall';
import { deleteWallLink } from '@/lib/control/access/wall-links';
import { parseWith } from '@/lib/definitions/issues';

export type Created = { path: string } | { failure: string };

export async function createLink(request: unknown): Promise<Created> {
  const caller = await requireCaller('administer');
  try {
    const { path } = await createWallLink(request, caller);
    revalidatePath('/walls');
    return { path };
  } catch (error) {
    return { failure: report(error).detail };
  }
}

export async function revokeLink(id: string): Promise<void> {
  const caller = await requireCaller('administer');
  // One that someone else has revoked is gone all the same.
  await deleteWallLink(parseWith(z.string(), id), caller).catch(report);
  revalidatePath('/walls');
}
