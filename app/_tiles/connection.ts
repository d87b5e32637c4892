import { type Asking, RENEW_MS, serveTab } from '@/app/_tiles/hub';
import type { Listener } from '@/app/_tiles/shared-stream';
import type { FeedRequest, SharedMessage } from '@/lib/dashboards/messages';

const following = new Map<string, { request: FeedRequest; listener: Listener }>();
let port: MessagePort | undefined;

function ask(asking: Asking): void {
  (port ??= openHub()).postMessage(asking);
}

function listenTo(hub: MessagePort): MessagePort {
  hub.onmessage = ({ data: { feed, ...message } }: MessageEvent<SharedMessage>) =>
    following.get(feed)?.listener(message);
  return hub;
}

/** A browser allows six connections to a host for all its tabs, so they share one through a worker. */
function openHub(): MessagePort {
  if (typeof SharedWorker === 'undefined') return ownHub();
  const worker = new SharedWorker(new URL('./hub-worker.ts', import.meta.url));
  worker.onerror = () => {
    port = ownHub();
    for (const [key, { request }] of following) ask({ key, request });
  };
  return listenTo(worker.port);
}

function ownHub(): MessagePort {
  const { port1, port2 } = new MessageChannel();
  serveTab(port1);
  return listenTo(port2);
}

interface Handlers {
  onMessage: Listener;
  /** The feed is paused, and will start from nothing when the tab is shown again. */
  onHidden(): void;
}

/** Follows a feed while the tab is visible. Returns the way to stop. */
export function connect(request: FeedRequest, { onMessage, onHidden }: Handlers): () => void {
  // `randomUUID` is withheld from a server reached over plain HTTP.
  const key = crypto.getRandomValues(new Uint32Array(2)).join('-');
  const listening = new AbortController();
  const renewal = setInterval(() => following.has(key) && ask({ key, request }), RENEW_MS);

  function leave(): void {
    if (following.delete(key)) ask({ key });
  }

  // Nobody reads a hidden tab, so the server is spared its queries.
  function followVisibility(): void {
    if (document.hidden) {
      leave();
      onHidden();
    } else {
      following.set(key, { request, listener: onMessage });
      ask({ key, request });
    }
  }

  followVisibility();
  document.addEventListener('visibilitychange', followVisibility, listening);
  window.addEventListener('pageshow', followVisibility, listening);
  window.addEventListener('pagehide', leave, listening);
  return () => {
    listening.abort();
    clearInterval(renewal);
    leave();
  };
}
