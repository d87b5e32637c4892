import { createHash } from 'node:crypto';
import pRetry from 'p-retry';
import type { Writing } from '@/lib/ai/writing';
import { may, type Caller } from '@/lib/control/access/rights';
import { sees } from '@/lib/control/access/sight';
import { control } from '@/lib/control/connection';
import { DAY } from '@/lib/time/units';

const AT_ONCE = 200;

export const parseWriting = ({ body }: { body: string }): Writing => JSON.parse(body) as Writing;

/** Reading one counts as using it, which keeps it. Those that are gone are left out. */
export async function readWritings(refs: string[]): Promise<Writing[]> {
  const rows = await control().writing.findMany({ where: { ref: { in: refs } } });
  const stale = rows.filter(({ usedAt }) => Date.now() - usedAt.getTime() > DAY).map(({ ref }) => ref);
  if (stale.length > 0)
    await control().writing.updateMany({ where: { ref: { in: stale } }, data: { usedAt: new Date() } });
  return rows.map(parseWriting);
}

/** A ref stands for its content, so one that is there already stays as it is. */
export async function storeWritings(writings: Writing[]): Promise<void> {
  for (let start = 0; start < writings.length; start += AT_ONCE) {
    const fresh = new Map(writings.slice(start, start + AT_ONCE).map((writing) => [writing.ref, writing]));
    const store = async (): Promise<void> => {
      for (const { ref } of await readWritings([...fresh.keys()])) fresh.delete(ref);
      const data = [...fresh.values()].map((writing) => {
        const { ref, owner, outcome, prompt, text } = writing;
        const textKey = createHash('sha256')
          .update(JSON.stringify([owner, prompt, text]))
          .digest('base64url');
        return { ref, owner: `${owner.kind} ${owner.name}`, outcome, textKey, body: JSON.stringify(writing) };
      });
      if (data.length > 0) await control().writing.createMany({ data });
    };
    // Another worker may store one of them between the read and the write.
    await pRetry(store, { retries: 3, minTimeout: 20 });
  }
}

/** As much of it as the caller may see. */
export function writingFor(caller: Caller, writing: Writing): Writing | undefined {
  const { datasets, isRaw, attempts } = writing;
  if (!datasets.every((dataset) => sees(caller, dataset))) return undefined;
  if (may(caller, 'inspect')) return writing;
  if (datasets.length === 0) return undefined;
  // An error names connections and quotes their replies.
  const reason = ['refused', 'unanswered'].includes(writing.outcome) ? undefined : writing.reason;
  if (!isRaw) return { ...writing, reason };
  // The text too, since a transformer may have masked or dropped it.
  const costs = attempts.map((attempt) => ({ ...attempt, text: '', faults: [] }));
  const hidden = { text: '', value: undefined, system: undefined, prompt: undefined, reason: undefined };
  return { ...writing, ...hidden, facts: [], marks: [], attempts: costs };
}

/** Newest first. A text that went to several egresses has a writing for each, and is listed once. */
export async function latestWritings(most: number): Promise<Writing[]> {
  const rows = await control().writing.findMany({ orderBy: { createdAt: 'desc' }, take: 3 * most });
  const distinct = new Map<string, Writing>();
  // A dataset's has the charts.
  for (const row of rows) if (!distinct.get(row.textKey)?.datasets.length) distinct.set(row.textKey, parseWriting(row));
  return [...distinct.values()].slice(0, most);
}
