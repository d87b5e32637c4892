import { z } from 'zod';
import { topicName } from './names';
import { spanText } from './values';

export const topicSchema = z
  .strictObject({
    kind: z.literal('topic'),
    name: topicName,
    description: z.string().optional().meta({ title: 'Description' }).describe('What one event stands for.'),
    retention: spanText
      .optional()
      .meta({ title: 'Retention' })
      .describe(
        'How long after they arrive events are kept, and longer until every app has read them. Default: for ever.',
      ),
  })
  .meta({
    title: 'Topic',
    description: 'Says how long a topic keeps its events. A topic needs no definition to exist.',
  });
