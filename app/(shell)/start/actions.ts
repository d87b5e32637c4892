'use server';

import { whatIsKnown } from '@/app/(shell)/start/known';
import { failureOf } from '@/app/_api/form';
import { requireCaller } from '@/app/_api/page';
import { changeDefinitions } from '@/lib/control/changes';
import { loadDefinitions } from '@/lib/definitions/load';
import { Problem } from '@/lib/problem';

/** Returns what went wrong, if anything. It never replaces a definition, nor puts a file in a topic that is in use. */
export async function createDefinitions(yaml: string, newTopic?: string): Promise<string | undefined> {
  const caller = await requireCaller('edit');
  return failureOf(async () => {
    const { names, topics } = await whatIsKnown();
    const wanted = loadDefinitions(yaml).map(({ definition }) => definition.name);
    const taken = wanted.find((name) => names.includes(name)) ?? topics.find(({ name }) => name === newTopic)?.name;
    if (taken) throw new Problem(409, `Someone has just taken the name “${taken}”. Choose another.`);
    await changeDefinitions(yaml, caller);
  });
}
