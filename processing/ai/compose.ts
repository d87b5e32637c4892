import { judge, refusal, type Judgement, type Wanted } from '@/lib/ai/answers';
import { checkText } from '@/lib/ai/check/check';
import { RULES, type Attempt, type Writing } from '@/lib/ai/writing';
import { limits } from '@/lib/limits';
import { Refused } from '../connectors/connector';
import type { Services } from '../runtime/services';
import { allDone } from '../wait';
import { ask, storedReplies } from './ask';
import { NoAnswer } from './breaker';
import type { Chat, ModelConnection, ModelReply } from './model';

/** All that goes into one writing. */
export interface Order extends Pick<Writing, 'owner' | 'datasets' | 'isRaw' | 'facts' | 'timeZone'> {
  system: string;
  prompt: string;
  /** The author's own words in the prompt. */
  instructions: string;
  wanted: Wanted;
  /** What the rules write. */
  fallback: string;
}

/** With no signal no call is made, and only stored answers are used. */
interface Means {
  services: Services;
  connection?: ModelConnection;
  signal?: AbortSignal;
}

type Draft = Omit<Writing, 'ref' | 'writtenAt' | keyof Order> & Partial<Pick<Order, 'system' | 'prompt'>>;

const FAULTS_MAX = 5;

const firstChat = ({ system, prompt }: Order): Chat => ({ system, messages: [{ role: 'user', content: prompt }] });

/** The prompt comes last again, since a small model answers whatever it read last. */
function secondChat(order: Order, { faults }: Attempt): Chat {
  const { system, prompt } = order;
  const content = `An earlier answer was refused. ${faults.join(' ')} Answer again, briefly, and avoid that.\n\n${prompt}`;
  return { system, messages: [{ role: 'user', content }] };
}

function keyOf({ services, connection }: Means, chat: Chat): string {
  const { type, url, model, maxTokens, temperature } = connection!;
  return services.installation.hash(JSON.stringify([type, url, model, maxTokens, temperature, chat]));
}

function byRules(order: Order): Draft {
  const { fallback: text } = order;
  return { text, by: RULES, outcome: 'unasked', marks: checkText(text, order).marks, attempts: [] };
}

function judgeReply({ text, isCutOff }: ModelReply, order: Order): Judgement {
  return isCutOff ? refusal('The answer was cut off before its end.') : judge(text, order.wanted, order);
}

async function byModel(means: Means, order: Order, stored: Map<string, ModelReply>): Promise<Draft> {
  const { connection, signal } = means;
  const { system, prompt } = order;
  const asked = { model: connection!.model, system, prompt, attempts: [] as Attempt[] };
  const { attempts } = asked;
  if (prompt.length > limits.promptLengthMax)
    return {
      ...byRules(order),
      outcome: 'refused',
      reason: `The prompt is over ${limits.promptLengthMax} characters long.`,
    };

  for (const outcome of ['passed', 'retried'] as const) {
    const chat = outcome === 'passed' ? firstChat(order) : secondChat(order, attempts[0]);
    const key = keyOf(means, chat);
    const known = (outcome === 'passed' ? stored : await storedReplies([key])).get(key);
    let reply = known && { ...known, isCached: true };
    try {
      reply ??= signal && (await ask(connection!, chat, key, signal));
    } catch (error) {
      if (!(error instanceof NoAnswer)) throw error;
      const failure = error.cause instanceof Refused ? 'refused' : 'unanswered';
      return { ...byRules(order), ...asked, outcome: failure, reason: error.message };
    }
    if (!reply) return { ...byRules(order), reason: 'To save cost, the model was not asked about older history.' };

    const { isCutOff: _, ...answer } = reply;
    const { faults, marks, value } = judgeReply(reply, order);
    attempts.push({ ...answer, key, faults: faults.slice(0, FAULTS_MAX) });
    if (faults.length === 0) return { ...asked, text: reply.text, value, by: asked.model, outcome, marks };
  }
  const reason = `Both of the model’s answers failed the check. ${attempts[1].faults[0]}`;
  return { ...byRules(order), ...asked, outcome: 'replaced', reason };
}

/** A checked writing for each order, not yet stored. */
export async function compose(means: Means, orders: Order[]): Promise<Writing[]> {
  const { services, connection } = means;
  const stored = await storedReplies(connection ? orders.map((order) => keyOf(means, firstChat(order))) : []);
  const writings: Writing[] = [];
  await allDone(
    orders.map(async (order, index) => {
      const { owner, datasets, isRaw, facts, timeZone } = order;
      const { attempts, ...draft } = connection ? await byModel(means, order, stored) : byRules(order);
      const content = { owner, datasets, isRaw, facts, timeZone, ...draft };
      const ref = services.installation.hash(JSON.stringify(content));
      writings[index] = { ref, ...content, attempts, writtenAt: new Date().toISOString() };
    }),
  );
  return writings;
}
