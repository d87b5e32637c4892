import type { FilePart } from '@/lib/link';
import { limits } from '@/lib/limits';

/** An app's event time, and what it is worked out from. It goes by stored arrival times, so a replay agrees. */
export interface Clock {
  time: number | null;
  partitions: Record<number, { newest: number | null; lastArrival: number }>;
  /** When the newest event arrived. While all is idle, time moves on from here. */
  idleFrom: number;
  /** How far the topic's own arrival times are behind the clock, as when history is loaded with its old timestamps. */
  readDelayMs: number;
  /** The files that are being imported, each with the time at which it is taken as broken off. */
  files: [id: string, until: number][];
}

export const startingClock = (): Clock => ({ time: null, partitions: {}, idleFrom: 0, readDelayMs: 0, files: [] });

export function newestOf(clock: Clock): number {
  return Math.max(...Object.values(clock.partitions).map(({ newest }) => newest ?? -Infinity));
}

/** `newest` is -Infinity if all the events were dated too far ahead to be trusted. */
export function noteEvents(clock: Clock, partition: number, newest: number, arrival: number): void {
  if (newest > newestOf(clock)) clock.idleFrom = arrival;
  const known = Math.max(newest, clock.partitions[partition]?.newest ?? -Infinity);
  clock.partitions[partition] = { newest: known === -Infinity ? null : known, lastArrival: arrival };
}

export function noteFilePart(
  clock: Clock,
  { id, more, holdMs = limits.importHoldMs }: FilePart,
  arrival: number,
): void {
  clock.files = clock.files.filter(([other, until]) => other !== id && arrival < until);
  if (more) clock.files.push([id, arrival + holdMs]);
  clock.idleFrom = arrival;
}

export function isHeld(clock: Clock, now: number): boolean {
  return clock.files.some(([, until]) => now < until);
}

/** Event time at `now`. `behind` lists the partitions that have records yet to be read. It never goes back. */
export function timeAt(clock: Clock, latenessMs: number, now: number, behind: readonly number[]): number | null {
  if (isHeld(clock, now)) return clock.time;
  const recent = Object.values(clock.partitions).filter(({ lastArrival }) => now - lastArrival < limits.idleMs);
  const busy = [...recent, ...behind.map((partition) => clock.partitions[partition])];
  const reached =
    busy.length > 0
      ? Math.min(...busy.map((partition) => partition?.newest ?? -Infinity))
      : newestOf(clock) + Math.max(0, now - clock.idleFrom);
  const time = Math.max(reached - latenessMs, clock.time ?? -Infinity);
  return time === -Infinity ? null : time;
}
