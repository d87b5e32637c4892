import type { FileHandle } from 'node:fs/promises';
import type { ImportResult, NewImport, OverlapChoice } from '@/lib/imports/imports';
import type { SendOptions, SendResult } from '@/lib/link';
import type { ImportPlan, Part } from './plan';

/** A topic: over HTTP for the command, and close at hand for the page. */
export interface ImportTarget {
  begin(given: NewImport): Promise<{ id: string; replaced: number }>;
  send(lines: Buffer<ArrayBuffer>, options: Required<SendOptions>): Promise<SendResult>;
  finish(id: string): Promise<void>;
}

interface Sending {
  name: string;
  overlap?: OverlapChoice;
  onSent(events: number, total: number): void;
}

/** Each part has a key of its own, so whatever breaks, doing it all again adds nothing twice. */
export async function sendImport(
  spool: FileHandle,
  plan: ImportPlan,
  target: ImportTarget,
  { name, overlap, onSent }: Sending,
): Promise<ImportResult> {
  const total = [...plan.unfinished, plan.fresh]
    .flatMap((each) => each?.parts ?? [])
    .reduce((sum, { events }) => sum + events, 0);
  let [sent, added, replaced] = [0, 0, 0];

  async function sendParts(id: string, parts: Part[]): Promise<void> {
    for (const [index, { start, bytes, events }] of parts.entries()) {
      const { buffer } = await spool.read(Buffer.alloc(bytes), 0, bytes, start);
      const file = { id, more: index < parts.length - 1, history: true };
      const { repeated } = await target.send(buffer, { idempotencyKey: `${id}-${index}`, file });
      if (!repeated) added += events;
      onSent((sent += events), total);
    }
    await target.finish(id);
  }

  for (const { id, parts } of plan.unfinished) await sendParts(id, parts);
  if (plan.fresh) {
    const { parts, ...given } = plan.fresh;
    const replaces = overlap === 'replace' ? (plan.overlap?.imports.map(({ id }) => id) ?? []) : [];
    const begun = await target.begin({ ...given, name, replaces });
    replaced = begun.replaced;
    await sendParts(begun.id, parts);
  }
  return { added, alreadyThere: plan.events - added, replaced };
}
