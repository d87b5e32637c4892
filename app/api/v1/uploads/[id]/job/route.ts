import { z } from 'zod';
import { withAccess } from '@/app/_api/access';
import { readJson } from '@/app/_api/body';
import { methods } from '@/app/_api/methods';
import { parseWith } from '@/lib/definitions/issues';
import { topicName } from '@/lib/definitions/names';
import { fileOptionsSchema } from '@/lib/imports/file-options';
import { overlapChoice } from '@/lib/imports/imports';
import { host } from '@/lib/link';

const job = z.discriminatedUnion('name', [
  z.object({
    name: z.literal('examine'),
    given: z.object({ options: fileOptionsSchema, topic: topicName.optional() }),
  }),
  z.object({
    name: z.literal('followCases'),
    given: z.object({ key: z.string(), stage: z.string(), time: z.string() }),
  }),
  z.object({ name: z.literal('load'), given: z.object({ topic: topicName, overlap: overlapChoice.optional() }) }),
]);

export const { GET, POST, PUT, PATCH, DELETE, OPTIONS } = methods({
  PUT: withAccess<{ id: string }>('edit', async ({ request, params, caller }) => {
    await host().worker.startUploadJob(params.id, caller, parseWith(job, await readJson(request)));
    return Response.json({ share: 0 }, { status: 202 });
  }),

  GET: withAccess<{ id: string }>('edit', async ({ params, caller }) => {
    return Response.json(await host().worker.uploadJobState(params.id, caller.name));
  }),
});
