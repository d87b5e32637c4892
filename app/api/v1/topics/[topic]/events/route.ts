import { z } from 'zod';
import { withAccess } from '@/app/_api/access';
import { bodyChunks } from '@/app/_api/body';
import { methods } from '@/app/_api/methods';
import { readSendOptions } from '@/app/_api/send-options';
import { parseWith } from '@/lib/definitions/issues';
import { topicName } from '@/lib/definitions/names';
import { host } from '@/lib/link';

const path = z.object({ topic: topicName });

export const { GET, POST, PUT, PATCH, DELETE, OPTIONS } = methods({
  POST: withAccess<{ topic: string }>('send', async ({ request, params }) => {
    const { topic } = parseWith(path, params);
    const options = readSendOptions(request.headers);
    const contentType = request.headers.get('content-type') ?? '';
    return Response.json(await host().worker.send(topic, bodyChunks(request), contentType, options));
  }),
});
