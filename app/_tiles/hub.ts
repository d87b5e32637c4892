import { SharedStream } from '@/app/_tiles/shared-stream';
import type { FeedRequest, SharedMessage } from '@/lib/dashboards/messages';

/** A tab asks for a feed, and asks again at this interval. With no request it leaves. */
export const RENEW_MS = 10_000;

export interface Asking {
  key: string;
  request?: FeedRequest;
}

// A wall link's feeds go without the sign-in's, so that neither depends on the other.
const streams = { signedIn: new SharedStream('/api/v1/stream'), wall: new SharedStream('/api/v1/wall/stream') };
const leases = new Map<string, ReturnType<typeof setTimeout>>();

function leave(key: string): void {
  clearTimeout(leases.get(key));
  leases.delete(key);
  for (const stream of Object.values(streams)) stream.leave(key);
}

/** Gives a tab its feeds from the streams that all tabs share. */
export function serveTab(port: MessagePort): void {
  port.onmessage = ({ data: { key, request } }: MessageEvent<Asking>) => {
    if (!request) return leave(key);
    if (!leases.has(key)) {
      const stream = 'link' in request ? streams.wall : streams.signedIn;
      stream.join(key, request, (message) => port.postMessage({ ...message, feed: key } satisfies SharedMessage));
    }
    // A tab that crashes says nothing.
    clearTimeout(leases.get(key));
    leases.set(key, setTimeout(leave, 3 * RENEW_MS, key));
  };
}
