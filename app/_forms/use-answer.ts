import { useEffect, useState } from 'react';
import type { Query, QueryResult } from '@/lib/query/schema';

/** Lets typing pause before the server is asked. */
export const TYPING_PAUSE_MS = 200;

/** The latest answer to a query that may change with each key. A failure comes as a warning. */
export function useAnswer(query: Query | undefined): QueryResult | undefined {
  const [answer, setAnswer] = useState<QueryResult>();
  const body = query && JSON.stringify(query);

  useEffect(() => {
    if (!body) return;
    const stopping = new AbortController();
    async function ask(): Promise<QueryResult> {
      const reply = await fetch('/api/v1/query', { method: 'POST', body, signal: stopping.signal });
      const content = (await reply.json()) as QueryResult & { detail: string };
      return reply.ok ? content : { rows: [], warnings: [content.detail] };
    }
    const fail = (): void => {
      if (!stopping.signal.aborted) setAnswer({ rows: [], warnings: ['The server is not answering.'] });
    };
    const timer = setTimeout(() => ask().then(setAnswer, fail), TYPING_PAUSE_MS);
    return () => {
      clearTimeout(timer);
      stopping.abort();
    };
  }, [body]);

  return body ? answer : undefined;
}
