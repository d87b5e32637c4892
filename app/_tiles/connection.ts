import { EventSource } from 'eventsource';
import type { StreamMessage } from '@/lib/dashboards/messages';
import { SILENCE_MS_MAX } from '@/lib/dashboards/pulse';

const RETRY_MS = 2000;

interface Handlers {
  onMessage(message: StreamMessage): void;
  /** The stream starts from nothing: at first, and when a hidden tab is shown again. */
  onStart(): void;
  /** The sign-in has ended or the dashboard has gone. */
  onRefused(): void;
}

/** Keeps a stream open while the tab is visible, whatever happens to the server. Returns the way to stop. */
export function connect(url: string, { onMessage, onStart, onRefused }: Handlers): () => void {
  let source: EventSource | undefined;
  let timer: ReturnType<typeof setTimeout> | undefined;

  function close(): void {
    clearTimeout(timer);
    source?.close();
  }

  function reopenIn(ms: number): void {
    clearTimeout(timer);
    timer = setTimeout(open, ms);
  }

  function open(): void {
    close();
    const openedAt = performance.now();
    // Unlike the browser's own, this one tells the status of a refusal.
    source = new EventSource(url);
    // A connection that died without a word never raises an error.
    reopenIn(SILENCE_MS_MAX);
    source.onmessage = ({ data }: MessageEvent<string>) => {
      reopenIn(SILENCE_MS_MAX);
      onMessage(JSON.parse(data) as StreamMessage);
    };
    source.onerror = ({ code }) => {
      close();
      if (code === 401 || code === 403 || code === 404) onRefused();
      reopenIn(Math.max(0, openedAt + RETRY_MS - performance.now()));
    };
  }

  // All tabs share six connections to a host, so a hidden tab gives its own back.
  function followVisibility(): void {
    if (document.hidden) return close();
    onStart();
    open();
  }

  followVisibility();
  document.addEventListener('visibilitychange', followVisibility);
  return () => {
    document.removeEventListener('visibilitychange', followVisibility);
    close();
  };
}
