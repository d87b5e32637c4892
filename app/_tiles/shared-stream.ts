import { EventSource } from 'eventsource';
import type { FeedRequest, SharedMessage, StreamMessage } from '@/lib/dashboards/messages';
import { SILENCE_MS_MAX } from '@/lib/dashboards/pulse';

const RETRY_MS = 2000;
/** A page that changes its filters leaves one feed and joins another, and that should be one reconnection. */
const GATHER_MS = 10;

export type Listener = (message: StreamMessage) => void;

/** One connection for any number of feeds, kept open whatever happens to the server. */
export class SharedStream {
  private readonly feeds = new Map<string, { request: FeedRequest; listener: Listener }>();
  private sources: EventSource[] = [];
  private timer?: ReturnType<typeof setTimeout>;
  private isChanging = false;

  constructor(private readonly path: string) {}

  join(key: string, request: FeedRequest, listener: Listener): void {
    this.feeds.set(key, { request, listener });
    this.change();
  }

  leave(key: string): void {
    if (this.feeds.delete(key)) this.change();
  }

  private change(): void {
    this.isChanging = false;
    this.reopenIn(GATHER_MS);
    this.isChanging = true;
  }

  private reopenIn(ms: number): void {
    if (this.isChanging) return;
    clearTimeout(this.timer);
    this.timer = setTimeout(() => this.open(), ms);
  }

  private keepOnly(kept: EventSource[]): void {
    for (const source of this.sources) if (!kept.includes(source)) source.close();
    this.sources = kept;
  }

  private open(): void {
    this.isChanging = false;
    if (this.feeds.size === 0) return this.keepOnly([]);
    const openedAt = performance.now();
    const body = JSON.stringify({
      feeds: Object.fromEntries([...this.feeds].map(([key, { request }]) => [key, request])),
    });
    // Unlike the browser's own, this one can post, and tells the status of a refusal.
    const source = new EventSource(new URL(this.path, location.origin), {
      fetch: (url, init) => fetch(url, { ...init, method: 'POST', body }),
    });
    // The last one stays until this one speaks, so that the server keeps its queries' answers.
    this.keepOnly([...this.sources.slice(0, 1), source]);
    // A connection that died without a word never raises an error.
    this.reopenIn(SILENCE_MS_MAX);

    source.onmessage = ({ data }: MessageEvent<string>) => {
      const { feed, ...message } = JSON.parse(data) as SharedMessage;
      this.feeds.get(feed)?.listener(message);
      if (source !== this.sources.at(-1)) return;
      this.keepOnly([source]);
      // The server's own trouble passes, so that feed is asked for again.
      if (message.type === 'refused' && message.problem.status >= 500) retry();
      else this.reopenIn(SILENCE_MS_MAX);
    };
    source.onerror = ({ code: status }) => {
      source.close();
      if (source !== this.sources.at(-1)) return;
      if (status === 401 || status === 403) {
        const problem = { status, title: 'Refused', detail: 'The sign-in or the link has ended.' };
        for (const { listener } of this.feeds.values()) listener({ type: 'refused', problem });
      }
      retry();
    };
    const retry = (): void => {
      this.keepOnly([]);
      this.reopenIn(Math.max(0, openedAt + RETRY_MS - performance.now()));
    };
  }
}
