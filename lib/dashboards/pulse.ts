import { formatAge } from '@/lib/dashboards/format';
import type { Pulse } from '@/lib/dashboards/messages';
import { limits } from '@/lib/limits';
import type { AppStatus } from '@/lib/link';

export function pulseOf(apps: AppStatus[], datasets: string[], now: number): Pulse {
  const feeding = apps.filter((app) => app.datasets.some((name) => datasets.includes(name)));
  const arrivals = feeding.flatMap(({ lastArrival }) => (lastArrival ? Date.parse(lastArrival) : []));
  const failing = feeding.find(({ state }) => state === 'stopped' || state === 'retrying' || state === 'paused');
  return {
    eventAgeMs: arrivals.length > 0 ? Math.max(0, now - Math.max(...arrivals)) : null,
    lag: feeding.reduce((sum, { lag }) => sum + lag, 0),
    trouble:
      failing && `The app ${failing.name} ${failing.state === 'stopped' ? 'has stopped' : `is ${failing.state}`}.`,
  };
}

export interface Freshness {
  /** `quiet`: up to date, but nothing is happening. `stale`: the figures may be wrong. */
  state: 'live' | 'quiet' | 'behind' | 'stale';
  label: string;
  detail?: string;
}

/** How long a stream may be silent before it counts as lost. */
export const SILENCE_MS_MAX = 3 * limits.streamPulseMs;

/** `silenceMs` is the time since the latest pulse, or since the page opened. */
export function freshnessOf(pulse: Pulse | undefined, silenceMs: number): Freshness {
  if (silenceMs > SILENCE_MS_MAX) {
    const detail = pulse ? `These figures were last updated ${formatAge(silenceMs)}.` : '';
    return { state: 'stale', label: 'Reconnecting', detail: `The server is not answering. ${detail}`.trim() };
  }
  if (!pulse) return { state: 'quiet', label: 'Connecting' };
  const { trouble, lag, eventAgeMs } = pulse;
  if (trouble) return { state: 'stale', label: 'Not updating', detail: `${trouble} These figures may be out of date.` };
  if (lag > limits.liveLagMax) return { state: 'behind', label: 'Catching up' };
  if (eventAgeMs === null) return { state: 'quiet', label: 'Waiting for events' };
  if (eventAgeMs > limits.liveEventAgeMs) return { state: 'quiet', label: `Last event ${formatAge(eventAgeMs)}` };
  return { state: 'live', label: 'Live' };
}
