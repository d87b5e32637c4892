import { LRUCache } from 'lru-cache';
import pLimit from 'p-limit';
import type { HttpConnection } from '@/lib/connectors/http';
import type { FilledCall } from '@/lib/connectors/http-call';
import { compileFields, type HttpEnrich } from '@/lib/connectors/http-enrich';
import { replyCompiler, replyScope } from '@/lib/connectors/http-reply';
import type { Environment } from '@/lib/expressions/compiled';
import { ValueError } from '@/lib/expressions/tree';
import { limits } from '@/lib/limits';
import { isProblem } from '@/lib/problem';
import type { Value } from '@/lib/records/value';
import { parseSpan } from '@/lib/time/units';
import { Refused, type Enricher } from '../connector';
import { clientOf } from './connection';
import { CallFailed } from './failure';
import { readJson } from './replies';

export async function openEnricher(
  settings: HttpEnrich,
  connection: HttpConnection,
  environment: Environment,
): Promise<Enricher> {
  const client = clientOf(connection);
  const choose = compileFields(settings, replyCompiler(environment));
  const ttl = parseSpan(settings.cache)!.ms;
  const cache = new LRUCache<string, { answer: Value }>({
    ttl,
    maxSize: limits.enrichCacheBytesMax,
    sizeCalculation: (entry, key) => key.length + JSON.stringify(entry).length,
  });
  // The connection's queue gets a few of this step's calls at a time, so that its other users get their turns.
  const inTurn = pLimit(connection.concurrency);

  async function ask(call: FilledCall, signal: AbortSignal): Promise<Value> {
    const reply = await client.call(
      { ...call, method: settings.method },
      { signal, expect: (status) => status === 404 },
    );
    const found = reply.status === 404 ? null : readJson(reply, client.label);
    try {
      return found !== null && choose ? choose(replyScope(found, Date.now())) : found;
    } catch (error) {
      throw error instanceof ValueError ? new Refused(`In the reply, ${error.message}`) : error;
    }
  }

  return {
    async answer(questions, signal) {
      // Once the service is seen to be down, the rest do not each wait to find that out.
      let outage: Error | undefined;
      async function fetchAnswer(key: string, call: FilledCall): Promise<Value | Error> {
        if (outage) return outage;
        try {
          const answer = await ask(call, signal);
          if (ttl > 0) cache.set(key, { answer });
          return answer;
        } catch (error) {
          if (isProblem(error) || (error instanceof CallFailed && error.isGeneral)) outage = error;
          return error as Error;
        }
      }
      const asked = new Map<string, Value | Promise<Value | Error>>();
      const answers = await Promise.all(
        questions.map((question) => {
          const key = JSON.stringify(question);
          if (!asked.has(key)) {
            const known = cache.get(key);
            asked.set(key, known ? known.answer : inTurn(fetchAnswer, key, question as FilledCall));
          }
          return asked.get(key)!;
        }),
      );
      // Stopping is no failure of the service, for which events might be rejected.
      signal.throwIfAborted();
      return answers;
    },
  };
}
