import { control } from '@/lib/control/database';
import { correctTokens, reserveCall, today } from '@/lib/control/model-use';
import { limits } from '@/lib/limits';
import { messageOf } from '@/lib/problem';
import { DAY } from '@/lib/time/units';
import { pause } from '../wait';
import { breakerOf, NoAnswer } from './breaker';
import { callModel, textOfChat, tokensIn, type Chat, type ModelConnection, type ModelReply } from './model';

const LOOK_AGAIN_MS = 100;
const KEYS_AT_ONCE = 500;

/** Reading one counts as using it, which keeps it. */
export async function storedReplies(keys: string[]): Promise<Map<string, ModelReply>> {
  const { modelAnswer } = control();
  const replies = new Map<string, ModelReply>();
  for (let start = 0; start < keys.length; start += KEYS_AT_ONCE) {
    const where = { key: { in: keys.slice(start, start + KEYS_AT_ONCE) }, answer: { not: null } };
    const rows = await modelAnswer.findMany({ where });
    for (const { key, answer } of rows) replies.set(key, JSON.parse(answer!) as ModelReply);
    if (rows.some(({ usedAt }) => Date.now() - usedAt.getTime() > DAY))
      await modelAnswer.updateMany({ where, data: { usedAt: new Date() } });
  }
  return replies;
}

/** Whether it falls to this caller to ask. A claim that is no longer kept fresh was a worker's that died. */
async function claim(key: string): Promise<boolean> {
  const { modelAnswer } = control();
  await modelAnswer.upsert({ where: { key }, create: { key, usedAt: new Date(0) }, update: { key } });
  const where = { key, answer: null, usedAt: { lt: new Date(Date.now() - 3 * limits.modelClaimMs) } };
  return (await modelAnswer.updateMany({ where, data: { usedAt: new Date() } })).count > 0;
}

async function callWithinCaps(connection: ModelConnection, chat: Chat, signal: AbortSignal): Promise<ModelReply> {
  const breaker = breakerOf(connection);
  const [day, booked] = [today(), tokensIn(textOfChat(chat)) + connection.maxTokens];
  if (!(await reserveCall(day, booked))) throw new NoAnswer('The day’s cap on calls or tokens was reached.');
  let used = 0;
  try {
    const reply = await callModel(connection, chat, signal);
    used = reply.inputTokens + reply.outputTokens;
    breaker.worked();
    return reply;
  } catch (error) {
    signal.throwIfAborted();
    breaker.failed(error);
    throw new NoAnswer(messageOf(error), { cause: error });
  } finally {
    await correctTokens(day, used - booked);
  }
}

async function callAndStore(key: string, call: () => Promise<ModelReply>): Promise<ModelReply> {
  const { modelAnswer } = control();
  const where = { key, answer: null };
  const keepClaim = (): unknown =>
    modelAnswer.updateMany({ where, data: { usedAt: new Date() } }).catch(() => undefined);
  const heartbeat = setInterval(keepClaim, limits.modelClaimMs);
  try {
    const reply = await call();
    await modelAnswer.updateMany({ where, data: { answer: JSON.stringify(reply), usedAt: new Date() } });
    return reply;
  } catch (error) {
    await modelAnswer.deleteMany({ where });
    throw error;
  } finally {
    clearInterval(heartbeat);
  }
}

/** Of all who ask the same at once, in any worker, one makes the call. Throws `NoAnswer` if the model cannot be had. */
export function ask(
  connection: ModelConnection,
  chat: Chat,
  key: string,
  signal: AbortSignal,
): Promise<ModelReply & { isCached: boolean }> {
  const breaker = breakerOf(connection);
  return breaker.inTurn(async () => {
    for (; ; await pause(LOOK_AGAIN_MS, signal)) {
      signal.throwIfAborted();
      const stored = (await storedReplies([key])).get(key);
      if (stored) return { ...stored, isCached: true };
      breaker.admit();
      if (await claim(key))
        return { ...(await callAndStore(key, () => callWithinCaps(connection, chat, signal))), isCached: false };
    }
  }, signal);
}
