import { useEffect, useState } from 'react';
import { callApi } from '@/app/_api/call';
import type { Writing, WritingsReply } from '@/lib/ai/writing';
import { limits } from '@/lib/limits';

export interface Writings {
  byRef: Map<string, Writing>;
  offerModel: boolean;
}

/** A text needs none of this to be shown, so one that is gone, hidden or out of reach is simply missing. */
export function useWritings(refs: unknown[]): Writings {
  const [known, setKnown] = useState<Writings>({ byRef: new Map(), offerModel: false });
  const wanted = [...new Set(refs.filter((ref) => typeof ref === 'string'))].slice(0, limits.writingsReadMax);
  const search = new URLSearchParams(wanted.map((ref) => ['ref', ref])).toString();

  useEffect(() => {
    const controller = new AbortController();
    async function load(): Promise<void> {
      const { reply } = await callApi<WritingsReply>('GET', `/writings?${search}`, undefined, controller.signal);
      if (!reply) return;
      const { writings, offerModel } = reply;
      setKnown({ byRef: new Map(writings.map((writing) => [writing.ref, writing])), offerModel });
    }
    if (search) void load();
    return () => controller.abort();
  }, [search]);
  return known;
}
