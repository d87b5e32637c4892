import { createHash } from 'node:crypto';
import type { FilePart } from '@/lib/link';
import type { BatchOrigin } from '../../engine/batch';

/** On each record that we write: `place writer sequence count more-or-end file index`. */
export const ORIGIN_HEADER = 'streamgauge-origin';

const PAST = '!';

/** One append, as it goes to one partition. */
export interface Write extends Omit<BatchOrigin, 'base'> {
  count: number;
  file?: FilePart;
}

export const digest = (text: string, length: number): string =>
  createHash('sha256').update(text).digest('base64url').slice(0, length);

export const fileDigest = (id: string): string => digest(id, 8);

/** Stream processors pass headers on. One that has been copied to another topic or partition says nothing there. */
export const placeOf = (topic: string, partition: number): string => digest(`${topic}/${partition}`, 5);

/** All but the record's index, which goes on the end. */
export function originPrefix(place: string, { writer, sequence, isKey, count, file }: Write): string {
  const part = file
    ? `${file.more ? (file.holdMs ?? 'more') : 'end'} ${fileDigest(file.id)}${file.history ? PAST : ''}`
    : '- -';
  return `${place} ${isKey ? 'k' : 'w'}${writer} ${sequence} ${count} ${part} `;
}

export function parseOriginPrefix(place: string, prefix: string): Write | undefined {
  const [at, writer, sequence, count, state, id] = prefix.split(' ');
  if (at !== place || id === undefined || !/^\d+ \d+$/.test(`${sequence} ${count}`)) return undefined;
  const file =
    state === '-'
      ? undefined
      : {
          id: id.replace(PAST, ''),
          more: state !== 'end',
          holdMs: Number(state) || undefined,
          ...(id.endsWith(PAST) && { history: true }),
        };
  return { writer, sequence: Number(sequence), isKey: writer[0] === 'k', count: Number(count), file };
}
