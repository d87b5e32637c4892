import { z } from 'zod';
import { withAccess } from '@/app/_api/access';
import { readJson } from '@/app/_api/body';
import { methods } from '@/app/_api/methods';
import { sampleSchema } from '@/lib/calls/preview';
import { parseWith } from '@/lib/definitions/issues';
import { loadDefinitions } from '@/lib/definitions/load';
import { limits } from '@/lib/limits';
import { host } from '@/lib/link';
import { Problem } from '@/lib/problem';

const body = z.strictObject({
  app: z.string(),
  samples: z.array(sampleSchema).max(limits.previewEventsMax),
  step: z.string().default('ingress'),
});

export const { GET, POST, PUT, PATCH, DELETE, OPTIONS } = methods({
  POST: withAccess('edit', async ({ request }) => {
    const { app, samples, step } = parseWith(body, await readJson(request));
    const [{ definition }] = loadDefinitions(app);
    if (definition.kind !== 'app') throw new Problem(400, `This call previews an app, not a ${definition.kind}.`);
    return Response.json(await host().worker.previewApp(definition, samples, step));
  }),
});
