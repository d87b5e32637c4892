import type { Json } from '@/lib/query/schema';
import type { Fact } from './facts';

/** Stands where a model's name would. */
export const RULES = 'rules';

/** A stretch of a text that states a fact. */
export interface Mark {
  start: number;
  end: number;
  /** Its place in the list of facts. */
  fact: number;
}

/** One answer of a model. */
export interface Attempt {
  text: string;
  /** Of its place in the cache. */
  key: string;
  /** Why it was not used. */
  faults: string[];
  inputTokens: number;
  outputTokens: number;
  ms: number;
  /** The same prompt had been answered before, so it cost nothing this time. */
  isCached: boolean;
}

/**
 * `replaced`: both answers failed the check. `refused`: the model will not take this prompt. `unanswered`: it failed, or
 * the day's cap was reached.
 */
export type Outcome = 'passed' | 'retried' | 'replaced' | 'refused' | 'unanswered' | 'unasked';

export interface Writing {
  ref: string;
  /** What it was written for, such as `{ kind: 'briefing', name: 'daily' }`. */
  owner: { kind: string; name: string };
  /** It is for those who see all of these. With none, it needs the right to inspect. */
  datasets: string[];
  /** Its prompt and facts hold more than those datasets do, so they need the right to inspect. */
  isRaw: boolean;
  text: string;
  /** For a label or extracted fields. */
  value?: Json;
  /** The model's name, or `RULES`. */
  by: string;
  outcome: Outcome;
  /** Why the rules wrote it, though there is a model. */
  reason?: string;
  facts: Fact[];
  marks: Mark[];
  timeZone: string;
  /** What was sent, if a model was asked. */
  model?: string;
  system?: string;
  prompt?: string;
  attempts: Attempt[];
  writtenAt: string;
}

export interface WritingsReply {
  writings: Writing[];
  /** The caller could connect a model, and none is connected. */
  offerModel: boolean;
}
