import type { SharedMessage, StreamMessage } from '@/lib/dashboards/messages';

type Batches = AsyncIterator<StreamMessage[]>;

/** Whichever feed has a batch goes next. None is asked for another until its last has been taken. */
export async function* mergeFeeds(feeds: Map<string, Batches>): AsyncGenerator<SharedMessage[]> {
  const ask = async (feed: string, batches: Batches) => ({ feed, batches, next: await batches.next() });
  const waiting = new Map([...feeds].map(([feed, batches]) => [feed, ask(feed, batches)]));
  while (waiting.size > 0) {
    const { feed, batches, next } = await Promise.race(waiting.values());
    // It goes to the back, so that a busy feed cannot keep the others waiting.
    waiting.delete(feed);
    if (next.done) continue;
    yield next.value.map((message) => ({ ...message, feed }));
    waiting.set(feed, ask(feed, batches));
  }
}
