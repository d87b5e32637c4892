import { z } from 'zod';
import { withAccess } from '@/app/_api/access';
import { readJson } from '@/app/_api/body';
import { methods } from '@/app/_api/methods';
import { sampleSchema } from '@/lib/calls/preview';
import { audit } from '@/lib/control/audit';
import { parseWith } from '@/lib/definitions/issues';
import { loadDefinitions } from '@/lib/definitions/load';
import { limits } from '@/lib/limits';
import { host } from '@/lib/link';
import { Problem } from '@/lib/problem';

const body = z.strictObject({
  app: z.string(),
  samples: z.array(sampleSchema).max(limits.previewEventsMax),
  place: z.array(z.union([z.string(), z.int()])),
});

export const { GET, POST, PUT, PATCH, DELETE, OPTIONS } = methods({
  POST: withAccess('edit', async ({ request, caller }) => {
    const { app, samples, place } = parseWith(body, await readJson(request));
    const [{ definition }] = loadDefinitions(app);
    if (definition.kind !== 'app') throw new Problem(400, `This call takes an app, not a ${definition.kind}.`);
    const writing = await host().worker.tryModel(definition, samples, place);
    await audit(caller, 'ai.try', definition.name, { model: writing.model });
    return Response.json(writing);
  }),
});
