'use server';

import { revalidatePath } from 'next/cache';
import { z } from 'zod';
import { failureOf } from '@/app/_api/form';
import { requireCaller } from '@/app/_api/page';
import { audit } from '@/lib/control/audit';
import { setRetention } from '@/lib/control/retention';
import { parseWith } from '@/lib/definitions/issues';
import { definitionName } from '@/lib/definitions/names';
import { spanText } from '@/lib/definitions/values';
import { host } from '@/lib/link';

const change = z.strictObject({
  kind: z.enum(['topic', 'dataset']),
  name: definitionName,
  retention: spanText.optional(),
});

/** Gives what went wrong, if anything. */
export async function saveRetention(request: z.input<typeof change>): Promise<string | undefined> {
  const caller = await requireCaller('edit');
  return failureOf(async () => {
    const { kind, name, retention } = parseWith(change, request);
    await setRetention(kind, name, retention, caller.name);
    await audit(caller, `${kind}.retain`, name, { retention: retention ?? null });
    await host().worker.definitionsChanged();
    await host().worker.sweep();
    revalidatePath('/settings/storage');
  });
}
