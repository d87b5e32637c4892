import type { EnrichProgram } from '@/lib/apps/program';
import { enricherOf } from '@/lib/definitions/enrich';
import { limits } from '@/lib/limits';
import { messageOf } from '@/lib/problem';
import { Refused, type Enricher } from '../connectors/connector';
import { ENRICHERS } from '../connectors/list';
import type { Answer, Asking, Questions } from '../engine/enrich';
import type { Services } from '../runtime/services';
import type { Turn } from '../runtime/supervised';
import { pause } from '../wait';
import { DatasetLookup } from './lookup';

const FIRST_WAIT_MS = 200;

async function openEnricher(services: Services, { step, environment }: EnrichProgram): Promise<Enricher> {
  const kind = enricherOf(step);
  if (kind === 'lookup') return new DatasetLookup(services, step.lookup!);
  const connection = services.catalogue.connection(step[kind]!.connection);
  return (await ENRICHERS[kind]()).openEnricher(step[kind] as never, connection as never, environment);
}

/** Answers the engine's questions. The answers go into the step's checkpoint, so a restart changes none that was used. */
export class Enrichment {
  private readonly enrichers = new Map<EnrichProgram, Enricher>();

  constructor(
    private readonly services: Services,
    private readonly turn: Turn,
  ) {}

  async answerAll(asking: Asking): Promise<void> {
    for (let next = asking.next([]); !next.done;) next = asking.next(await this.answer(next.value));
  }

  private async answer(asked: Questions): Promise<Answer[]> {
    const { turn } = this;
    const { as, onFailure = 'wait' } = asked.of.step;
    const answers = await this.ask(asked);
    for (let waitMs = FIRST_WAIT_MS; onFailure === 'wait'; waitMs = Math.min(2 * waitMs, limits.outsideRetryMs)) {
      const failed: number[] = [];
      answers.forEach((answer, index) => answer instanceof Error && !(answer instanceof Refused) && failed.push(index));
      if (failed.length === 0) break;
      turn.retrying(`Waiting for ${as}: ${messageOf(answers[failed[0]])}`);
      await pause(waitMs, turn.signal);
      const pick = <Item>(all: Item[]): Item[] => failed.map((index) => all[index]);
      const again = await this.ask({ of: asked.of, questions: pick(asked.questions), arrivals: pick(asked.arrivals) });
      failed.forEach((index, position) => (answers[index] = again[position]));
    }
    return answers;
  }

  private async ask({ of, questions, arrivals }: Questions): Promise<Answer[]> {
    const { signal } = this.turn;
    signal.throwIfAborted();
    let answers: Answer[];
    try {
      if (!this.enrichers.has(of)) this.enrichers.set(of, await openEnricher(this.services, of));
      answers = await this.enrichers.get(of)!.answer(questions, signal, arrivals);
    } catch (error) {
      answers = new Array<Answer>(questions.length).fill(error instanceof Error ? error : new Error(String(error)));
    }
    // What was cut short by a stop is no failure, and must not be gone on without.
    signal.throwIfAborted();
    return answers;
  }
}
