import { deserialize, serialize } from 'node:v8';
import type { FilePart } from '@/lib/link';
import type { Checkpoints } from '../checkpoints/checkpoint-store';
import type { RowBlock } from '../datasets/row-block';
import type { EventBlock } from '../topics/topic-log';
import type { Run } from './runs';
import type { Services } from './services';

/** What one step owes one dataset or topic, ready to write. It needs no definition to be delivered. */
export type Delivery = { dataset: string; rows: RowBlock } | { topic: string; events: EventBlock[]; file?: FilePart };

export const packDeliveries = (deliveries: Delivery[]): Uint8Array => serialize(deliveries);

export async function deliver(
  services: Services,
  run: Run,
  checkpoints: Checkpoints,
  sequence: number,
  deliveries: Delivery[],
): Promise<void> {
  const origin = { writer: run.id, sequence };
  const outcomes = await Promise.allSettled(
    deliveries.map(async (delivery) => {
      if ('topic' in delivery)
        return services.topics.append(delivery.topic, delivery.events, { origin, file: delivery.file });
      await services.datasets.write({ dataset: delivery.dataset, run: run.id }, origin, delivery.rows);
      services.datasetChanged(delivery.dataset);
    }),
  );
  // All are awaited first, so that a retry never overlaps a write that is still going.
  for (const outcome of outcomes) if (outcome.status === 'rejected') throw outcome.reason;
  await checkpoints.delivered(sequence);
}

/** Delivers what was committed before a crash or a failure. Whatever had arrived already is not taken twice. */
export async function deliverOutbox(
  services: Services,
  run: Run,
  checkpoints: Checkpoints,
  isWanted: (delivery: Delivery) => boolean = () => true,
): Promise<void> {
  for (const { sequence, outputs } of await checkpoints.outbox()) {
    await deliver(services, run, checkpoints, sequence, (deserialize(outputs) as Delivery[]).filter(isWanted));
  }
}
