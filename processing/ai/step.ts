import { rulesFor } from '@/lib/ai/answers';
import { describeFact } from '@/lib/ai/facts';
import { proseOf } from '@/lib/ai/prose';
import type { Question } from '@/lib/ai/question';
import type { Writing } from '@/lib/ai/writing';
import { asQuestion, wantsText, writeByRules, type Ai, type Written } from '@/lib/connectors/ai';
import { splitTemplate } from '@/lib/expressions/template';
import type { Value } from '@/lib/records/value';
import type { Services } from '../runtime/services';
import { compose, type Order } from './compose';
import { keep } from './keep';
import type { ModelConnection } from './model';

/** Answers the questions of one `ai` step, each in its place. */
export interface StepWriter {
  /** What needs no waiting for: the answers that are stored, and all if there is no model. */
  recall(questions: Value[]): Promise<(Written | undefined)[]>;
  /** Without `mayCall` it gives what is stored, and else what the rules write. It does so too if the model fails. */
  write(questions: Value[], mayCall: boolean, signal: AbortSignal): Promise<Written[]>;
}

function orderOf(settings: Ai, app: string, question: Question): Order {
  const { prompt, facts, given, timeZone, dataset, isRaw } = question;
  // Models are poor at arithmetic, so they are handed the differences too.
  const worked = wantsText(settings) ? facts.slice(given).map((fact) => `${describeFact(fact, timeZone)}.`) : [];
  return {
    ...{ owner: { kind: 'app', name: app }, datasets: dataset ? [dataset] : [], isRaw, facts, timeZone, prompt },
    system: [rulesFor(settings), ...worked].join('\n'),
    instructions: splitTemplate(settings.prompt)
      .filter((_, position) => position % 2 === 0)
      .join('…'),
    wanted: settings,
    fallback: wantsText(settings) ? proseOf(question) : '',
  };
}

/** With no signal, no call is made. */
export function composeForStep(
  services: Services,
  settings: Ai,
  app: string,
  questions: Value[],
  signal?: AbortSignal,
): Promise<Writing[]> {
  const { connection: name } = settings;
  const connection = name === undefined ? undefined : (services.catalogue.connection(name) as ModelConnection);
  const orders = questions.map((question) => orderOf(settings, app, asQuestion(question)));
  return compose({ services, connection, signal }, orders);
}

export function openStepWriter(services: Services, settings: Ai, { app }: { app: string }): StepWriter {
  const writtenOf = ({ text, value = null, by, ref, outcome }: Writing): Written => {
    const isStandIn = settings.connection !== undefined && (outcome === 'unasked' || outcome === 'unanswered');
    return { value: wantsText(settings) ? text : value, by, ref, isStandIn };
  };

  /** Events are many and their data is raw, so one that no model saw leaves no copy behind. */
  const isWorthKeeping = (question: Value, writing?: Writing): boolean =>
    asQuestion(question).isOfSummary || writing?.prompt !== undefined;

  async function answer(
    questions: Value[],
    signal?: AbortSignal,
    mustBeAsked = false,
  ): Promise<(Written | undefined)[]> {
    if (!settings.connection && !questions.some((question) => isWorthKeeping(question)))
      return questions.map((question) => writeByRules(settings, question));
    const kept: Writing[] = [];
    const answers = (await composeForStep(services, settings, app, questions, signal)).map((writing, index) => {
      if (mustBeAsked && writing.outcome === 'unasked') return undefined;
      if (!isWorthKeeping(questions[index], writing)) return { ...writtenOf(writing), ref: null };
      kept.push(writing);
      return writtenOf(writing);
    });
    await keep(kept);
    return answers;
  }

  return {
    recall: (questions) => answer(questions, undefined, settings.connection !== undefined),
    write: (questions, mayCall, signal) => answer(questions, mayCall ? signal : undefined) as Promise<Written[]>,
  };
}
