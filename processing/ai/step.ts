import type { Ai, Written } from '@/lib/connectors/ai';
import type { Value } from '@/lib/records/value';
import type { Services } from '../runtime/services';

/** Answers the questions of one `ai` step, each in its place. */
export interface StepWriter {
  /** What needs no waiting for: the answers that are stored, and all if there is no model. */
  recall(questions: Value[]): Promise<(Written | undefined)[]>;
  /** Without `mayCall` it gives what is stored, and else what the rules write. It does so too if the model fails. */
  write(questions: Value[], mayCall: boolean, signal: AbortSignal): Promise<(Written | Error)[]>;
}

export async function openStepWriter(
  _services: Services,
  _settings: Ai,
  _of: { app: string; field: string },
): Promise<StepWriter> {
  throw new Error('Not built yet.');
}
