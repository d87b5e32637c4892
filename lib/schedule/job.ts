import type { Query, QueryResult } from '@/lib/query/schema';
import type { Fields } from '@/lib/records/value';
import type { Cadence } from './cadence';

/** What one step is for. */
export interface Tick {
  /** Oldest first. All before each is complete, and the step must use nothing after it. */
  moments: number[];
  /** `history`: the records go to egresses, but nobody gets a message. `backtest`: they go only to the job's own dataset. */
  mode: 'live' | 'history' | 'backtest';
  /** When the records that it reads begin. */
  begins: number;
}

export type Ask = (query: Query) => Promise<QueryResult>;

export interface Outcome<State> {
  /** Plain JSON. */
  state: State;
  /** Each has a `_time`, and an `_id` that is the same if the step is done again. */
  records: Fields[];
  /** In a job that is backtested: the moments that it could make nothing of. */
  barren?: number[];
}

/** What a forecast, alert or briefing does as time passes. The runner decides when, and keeps what comes out. */
export interface Job<State = unknown, Input = unknown> {
  cadence: Cadence;
  /** A moment is due once these datasets are complete up to it. */
  reads: string[];
  /** Datasets that may reach into the future. It waits while they are empty or loading, but not while they fail. */
  consults?: string[];
  /** `clock`: a moment is due once it has passed and all that had arrived by then is processed, however old the events. */
  follows: 'events' | 'clock';
  /**
   * What becomes of moments that passed before its first step, or while it could not run.
   * - `replay`: the last `moments` are gone through in order, so that the state is as if it had been running.
   * - `backtest`: it goes straight to the latest, and fills in `moments` before that when it has time, newest first.
   *   Those steps are given the starting state, and the state that they return is dropped.
   */
  past: { as: 'replay' | 'backtest'; moments: number; perStep: number };
  start: State;
  /** The step's only I/O with datasets. */
  read(tick: Tick, state: State, ask: Ask): Promise<Input>;
  /** A function of its arguments. It is async so that it can hand work to a thread, or to an outside model. */
  step(tick: Tick, state: State, input: Input, signal: AbortSignal): Outcome<State> | Promise<Outcome<State>>;
}

/** Runs a job over past moments from its starting state, and stores and sends nothing. For previews. */
export async function* rehearse<State, Input>(
  job: Job<State, Input>,
  { moments, begins }: Omit<Tick, 'mode'>,
  ask: Ask,
  signal: AbortSignal,
): AsyncGenerator<Outcome<State>> {
  let state = job.start;
  for (let done = 0; done < moments.length; done += job.past.perStep) {
    signal.throwIfAborted();
    const tick: Tick = { moments: moments.slice(done, done + job.past.perStep), mode: 'backtest', begins };
    const outcome = await job.step(tick, state, await job.read(tick, state, ask), signal);
    if (job.past.as === 'replay') state = outcome.state;
    yield outcome;
  }
}
