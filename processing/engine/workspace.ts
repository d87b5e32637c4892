import type { Program } from '@/lib/apps/program';
import type { Draft } from './draft';
import type { Outputs } from './outputs';
import type { Progress } from './progress';
import type { Timers } from './timers';

/** All that one step works on. */
export interface Workspace {
  program: Program;
  progress: Progress;
  draft: Draft;
  timers: Timers;
  outputs: Outputs;
  /** Summaries numbered from here on were opened in this step, so the store has nothing of theirs. */
  firstNewSummary: number;
  /** The arrival of the batch at hand, or else the time of the step. */
  now: number;
}
