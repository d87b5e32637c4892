'use server';

import { z } from 'zod';
import { report } from '@/app/_api/errors';
import { requireCaller } from '@/app/_api/page';
import type { Sample } from '@/lib/calls/preview';
import { addressOf } from '@/lib/definitions/app';
import { parseWith } from '@/lib/definitions/issues';
import { definitionName, topicName } from '@/lib/definitions/names';
import { limits } from '@/lib/limits';
import { host } from '@/lib/link';

const requestSchema = z.discriminatedUnion('from', [
  z.object({ from: z.literal('rejected'), app: definitionName }),
  z.object({
    from: z.enum(['latest', 'earliest']),
    topics: z.array(topicName).max(limits.ingressTopicsMax),
    connection: definitionName.optional(),
  }),
]);

export type SampleRequest = z.infer<typeof requestSchema>;

async function read(request: SampleRequest): Promise<Sample[]> {
  const { worker } = host();
  if (request.from === 'rejected') {
    const listed = await worker.rejectedEvents(request.app, limits.previewEventsMax);
    return listed
      .filter(({ kind }) => kind === 'rejected')
      .map(({ event, arrival }) => ({ value: event, arrival }))
      .reverse();
  }
  const { from, topics, connection } = request;
  const limit = Math.floor(limits.previewEventsMax / topics.length);
  const pages = await Promise.all(
    topics.map(async (topic) => {
      const { events } = await worker.readTopic({ topic: addressOf({ topic, connection })!, from, limit });
      return (from === 'latest' ? events.toReversed() : events).map(({ partition, offset, ...event }) => ({
        ...event,
        topic,
      }));
    }),
  );
  return pages.flat().sort((a, b) => a.arrival.localeCompare(b.arrival));
}

/** In order of arrival. */
export async function readSamples(request: SampleRequest): Promise<{ samples: Sample[]; trouble?: string }> {
  await requireCaller('edit');
  try {
    return { samples: await read(parseWith(requestSchema, request)) };
  } catch (error) {
    return { samples: [], trouble: report(error).detail };
  }
}
