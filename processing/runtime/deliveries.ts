import type { RejectedEvent } from '@/lib/link';
import type { Zone } from '@/lib/time/zone';
import { RowPacker } from '../datasets/packed-rows';
import type { Emitted } from '../engine/step';
import type { Encoded } from '../topics/topic-log';
import type { TopicLogs } from '../topics/topic-logs';
import type { Delivery } from './delivery';

/** Gathers a step's outputs, slice by slice, in the compact forms in which they are committed and delivered. */
export class Deliveries {
  readonly rejected: RejectedEvent[] = [];
  /** By topic address. */
  readonly refused = new Map<string, number>();
  private readonly rows = new Map<string, RowPacker>();
  private readonly events = new Map<string, Omit<Encoded, 'refused'>>();

  constructor(
    private readonly topics: TopicLogs,
    /** The topics that are to get nothing, because an earlier run has sent them all this. */
    private readonly muted: string[],
    zone: Zone,
    fieldNames: Map<string, Set<string>>,
  ) {
    for (const [dataset, names] of fieldNames) this.rows.set(dataset, new RowPacker(zone, names));
  }

  /** Roughly. */
  get bytes(): number {
    const ofEvents = [...this.events.values()].flatMap(({ blocks }) => blocks.map(({ text }) => text.length));
    return [...ofEvents, ...[...this.rows.values()].map(({ bytes }) => bytes)].reduce((sum, bytes) => sum + bytes, 0);
  }

  async add({ outputs, rejected }: Emitted): Promise<void> {
    for (const event of rejected) this.rejected.push(event);
    for (const { type, target, format, removed, records } of outputs) {
      if (type === 'dataset') this.rows.get(target)!.add(removed, records);
      if (type === 'dataset' || this.muted.includes(target)) continue;
      const gathered = this.events.get(target) ?? { blocks: [], partitions: 1 };
      this.events.set(target, gathered);
      if (records.length === 0) continue;

      const { log, topic } = await this.topics.at(target);
      const { blocks, partitions, refused } = await log.encode(topic, records, format);
      gathered.blocks.push(...blocks);
      gathered.partitions = partitions;
      for (const { record, reason } of refused) {
        this.rejected.push({
          kind: 'summary',
          partition: -1,
          offset: -1,
          arrival: new Date().toISOString(),
          reason,
          event: JSON.stringify(record),
        });
        this.refused.set(target, (this.refused.get(target) ?? 0) + 1);
      }
    }
  }

  /** While an app is midway through a file, so are the apps that read its topics, until it tells them otherwise. */
  finish(writer: string, isMidway: boolean, wasHolding: boolean): Delivery[] {
    const file = isMidway || wasHolding ? { id: writer, more: isMidway } : undefined;
    const toDatasets = [...this.rows].map(([dataset, packer]) => ({ dataset, rows: packer.finish() }));
    const toTopics = [...this.events].map(([topic, { blocks, partitions }]) => ({
      topic,
      events: blocks,
      partitions,
      file,
    }));
    return [
      ...toDatasets.filter(({ rows }) => rows.count + rows.removed.length > 0),
      ...toTopics.filter(({ events }) => events.length > 0 || file?.more === false),
    ];
  }
}
