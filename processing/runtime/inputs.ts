import type { Offsets, TopicLog, TopicReader } from '../topics/topic-log';
import { MergedReader } from './merged-reader';
import type { Feed } from './replays';
import type { Services } from './services';

/** An app's topics, then the replays of those that a rebuilt app upstream has written again. */
export interface Reading {
  reads: string[];
  feeds: Feed[];
}

/** An app numbers the partitions of its first topic as they are, those of its second from here, and so on. */
export const PARTITIONS_PER_TOPIC = 100_000;

export const addressesOf = ({ reads, feeds }: Reading): string[] => [...reads, ...feeds.map(({ replay }) => replay)];

/** One topic's share of an app's offsets, by the topic's own partitions. */
export function offsetsOfTopic(offsets: Offsets, index: number): Offsets {
  return Object.fromEntries(
    Object.entries(offsets).flatMap(([key, offset]) => {
      const partition = Number(key) - index * PARTITIONS_PER_TOPIC;
      return partition >= 0 && partition < PARTITIONS_PER_TOPIC ? [[partition, offset]] : [];
    }),
  );
}

export function joinOffsets(each: Offsets[]): Offsets {
  return Object.fromEntries(
    each.flatMap((offsets, index) =>
      Object.entries(offsets).map(([partition, offset]) => [index * PARTITIONS_PER_TOPIC + Number(partition), offset]),
    ),
  );
}

/** The same places, for an app that reads other topics. Those that it no longer reads are left out. */
export function carryOffsets(offsets: Offsets, from: Reading, to: Reading): Offsets {
  const before = addressesOf(from);
  return joinOffsets(addressesOf(to).map((address) => offsetsOfTopic(offsets, before.indexOf(address))));
}

/** All that an app reads, as one topic with many partitions. */
export class Inputs {
  private constructor(
    private readonly reading: Reading,
    private readonly topics: { log: TopicLog; topic: string }[],
  ) {}

  static async open(services: Services, reading: Reading): Promise<Inputs> {
    return new Inputs(reading, await Promise.all(addressesOf(reading).map((address) => services.topics.at(address))));
  }

  /** An app's own topics are all in one log. */
  identity(): Promise<string> {
    return this.topics[0].log.identity();
  }

  async ends(): Promise<Offsets> {
    return joinOffsets(await Promise.all(this.topics.map(({ log, topic }) => log.ends(topic))));
  }

  async starts(time?: number): Promise<Offsets> {
    return joinOffsets(await Promise.all(this.topics.map(({ log, topic }) => log.starts(topic, time))));
  }

  async showProgress(app: string, offsets: Offsets): Promise<void> {
    for (const [index, { log, topic }] of this.topics.slice(0, this.reading.reads.length).entries())
      await log.showProgress(topic, app, offsetsOfTopic(offsets, index));
  }

  reader(takes: (partition: number) => boolean): TopicReader {
    const { topics, reading } = this;
    if (topics.length === 1) return topics[0].log.reader(topics[0].topic, takes);
    return new MergedReader(
      topics.map(({ log, topic }, index) => {
        const feed = reading.feeds[index - reading.reads.length] as Feed | undefined;
        return {
          name: feed?.topic ?? topic,
          isFirst: feed !== undefined,
          skips: reading.feeds.flatMap((each) => (each.topic === reading.reads[index] ? each.supersedes : [])),
          open: () => log.reader(topic, (partition) => takes(index * PARTITIONS_PER_TOPIC + partition)),
        };
      }),
    );
  }
}
