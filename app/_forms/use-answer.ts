import { useEffect, useState } from 'react';
import { callApi } from '@/app/_api/call';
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
    async function ask(): Promise<void> {
      const { reply, problem } = await callApi<QueryResult>('POST', '/query', new Blob([body!]), stopping.signal);
      if (!stopping.signal.aborted) setAnswer(problem ? { rows: [], warnings: [problem.detail] } : reply);
    }
    const timer = setTimeout(ask, TYPING_PAUSE_MS);
    return () => {
      clearTimeout(timer);
      stopping.abort();
    };
  }, [body]);

  return body ? answer : undefined;
}
