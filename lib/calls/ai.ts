import type { Writing } from '@/lib/ai/writing';
import type { App, Place } from '@/lib/definitions/app';
import type { Sample } from './preview';

/** The rows of an app in which rules stood in for its model, and what is left of the day’s cap. */
export interface Unwritten {
  rows: number;
  callsLeft: number;
}

export interface AiCalls {
  /** Asks the model of the `ai` step at that place about the last sample to reach it. It counts towards the day's caps. */
  tryModel(app: App, samples: Sample[], place: Place): Promise<Writing>;
}
