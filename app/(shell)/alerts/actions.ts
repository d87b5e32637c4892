'use server';

import { z } from 'zod';
import { requireCaller } from '@/app/_api/page';
import { audit } from '@/lib/control/audit';
import { definitionNamed } from '@/lib/control/changes';
import { parseWith } from '@/lib/definitions/issues';
import { host } from '@/lib/link';

export async function pauseAlert(name: string, paused: boolean): Promise<void> {
  const caller = await requireCaller('edit');
  const { id } = await definitionNamed('alert', parseWith(z.string(), name));
  await host().worker.setPaused(id, parseWith(z.boolean(), paused));
  await audit(caller, paused ? 'alert.pause' : 'alert.resume', name);
}
