import { deserialize, serialize } from 'node:v8';
import type { FilePart } from '@/lib/link';
import type { Checkpoints } from '../checkpoints/checkpoint-store';
import type { PackedRows } from '../datasets/packed-rows';
import type { Parcel, Queues } from '../destinations/queues';
import type { EventBlock } from '../topics/topic-log';
import { allDone } from '../wait';
import type { Services } from './services';

/** What one step owes one dataset, topic or outside system, ready to write. It needs no definition to be delivered. */
export type Delivery =
  | { dataset: string; rows: PackedRows }
  | Parcel
  | { topic: string; events: EventBlock[]; partitions: number; file?: FilePart };

/** One shard of one run, as its owner holds it. */
export interface Sender {
  run: string;
  id: string;
  checkpoints: Checkpoints;
  queues: Queues;
}

export const packDeliveries = (deliveries: Delivery[]): Uint8Array => serialize(deliveries);

export async function deliver(
  services: Services,
  { run, id, checkpoints, queues }: Sender,
  sequence: number,
  deliveries: Delivery[],
): Promise<void> {
  const origin = { writer: id, sequence };
  await allDone(
    deliveries.map(async (delivery) => {
      if ('destination' in delivery) return queues.add(origin, delivery);
      if ('topic' in delivery) {
        const { log, topic } = await services.topics.at(delivery.topic);
        return log.append(topic, delivery.events, { origin, file: delivery.file, partitions: delivery.partitions });
      }
      await services.datasets.write({ dataset: delivery.dataset, run }, origin, delivery.rows);
      services.datasetChanged(delivery.dataset);
    }),
  );
  await checkpoints.delivered(sequence);
}

/** Delivers what was committed before a crash or a failure. Whatever had arrived already is not taken twice. */
export async function deliverOutbox(
  services: Services,
  sender: Sender,
  isWanted: (delivery: Delivery) => boolean = () => true,
): Promise<void> {
  for (const { sequence, outputs } of await sender.checkpoints.outbox()) {
    await deliver(services, sender, sequence, (deserialize(outputs) as Delivery[]).filter(isWanted));
  }
}
