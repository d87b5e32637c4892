'use server';

import { revalidatePath } from 'next/cache';
import { STARTER_DEFINITIONS, STARTER_NAME } from '@/app/(shell)/_home/starter';
import { failureOf } from '@/app/_api/form';
import { requireCaller } from '@/app/_api/page';
import { audit } from '@/lib/control/audit';
import { getDefinition } from '@/lib/control/catalogue';
import { changeDefinitions } from '@/lib/control/changes';
import { host } from '@/lib/link';
import { Problem } from '@/lib/problem';

/** Each of these returns what went wrong, if anything. */
export async function applyStarter(): Promise<string | undefined> {
  const caller = await requireCaller('edit');
  return failureOf(async () => {
    for (const kind of ['app', 'dashboard'] as const) {
      const existing = await getDefinition(kind, STARTER_NAME);
      if (existing && !STARTER_DEFINITIONS.includes(existing.source.trim())) {
        throw new Problem(409, `This would replace your own ${kind} “${STARTER_NAME}”, so nothing was applied.`);
      }
    }
    await changeDefinitions(STARTER_DEFINITIONS, caller);
    revalidatePath('/');
  });
}

export async function removeDemo(): Promise<string | undefined> {
  const caller = await requireCaller('edit');
  return failureOf(async () => {
    await host().worker.removeDemo();
    await audit(caller, 'demo.remove');
    revalidatePath('/');
  });
}
