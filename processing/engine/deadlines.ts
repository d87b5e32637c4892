import type { Program } from '@/lib/apps/program';
import { newestOf, timeAt } from './clock';
import type { Progress } from './progress';
import type { Piece } from './slices';
import { QUEUES, isDue, type ByQueue } from './timers';

export interface Moment {
  /** The partitions that have records yet to be read. */
  behind: number[];
  /**
   * The clock's time, given only if no record that arrived before it is still unread. `end` says that the input
   * is over for good: windows close, and time stops at the newest event.
   */
  now?: number | 'end';
  /** The app has been here before, so what falls due is no news. */
  isPast?: boolean;
}

type Lateness = Pick<Program, 'latenessMs'>;

/** How far each queue of timers is due at a moment, before any further event. */
export function deadlines({ latenessMs }: Lateness, { clock }: Progress, { now, behind }: Moment): ByQueue<number> {
  if (now === 'end') return { window: Infinity, timeout: newestOf(clock), forget: -Infinity };
  const time = (now === undefined ? clock.time : timeAt(clock, latenessMs, now, behind)) ?? -Infinity;
  return { window: time, timeout: time, forget: (now ?? -Infinity) - clock.readDelayMs };
}

/** How far stored timers are worth loading for a slice or a moment. Any that turn out due beyond it ring later. */
export function horizons(program: Lateness, progress: Progress, input: Piece[] | Moment): ByQueue<number> {
  if (!Array.isArray(input)) return deadlines(program, progress, input);
  const holdsTime = input.every(({ file, after }) => !after || file?.more);
  const due = deadlines(program, progress, { behind: [], now: input.at(holdsTime ? 0 : -1)!.arrival });
  if (holdsTime) return due;
  let newest = newestOf(progress.clock);
  for (const piece of input) {
    newest = Math.max(newest, piece.newest ?? -Infinity);
    for (const { time } of piece.records) if (time > newest) newest = time;
  }
  return { ...due, window: Math.max(due.window, newest), timeout: Math.max(due.timeout, newest) };
}

export function hasDueTimers(program: Lateness, progress: Progress, moment: Moment): boolean {
  const due = deadlines(program, progress, moment);
  return QUEUES.some((queue) => isDue(progress.earliestTimer[queue], due[queue]));
}
