import type { Envelope } from '@/lib/apps/program';
import { limits } from '@/lib/limits';
import type { Fields } from '@/lib/records/value';
import { envelopeOf } from '../engine/egress';
import type { Encoded, EventBlock } from './topic-log';

/** Gives a record's line, or an error whose message says why the topic cannot take it. */
export type EncodeRecord = (record: Fields, envelope: Envelope) => string | Error;

export function toBlocks(
  records: Fields[],
  encode: EncodeRecord = (record) => JSON.stringify(record),
  isBinary = false,
): Omit<Encoded, 'partitions'> {
  const blocks: EventBlock[] = [];
  const refused: Encoded['refused'] = [];
  for (let next = 0; next < records.length;) {
    const lines: string[] = [];
    const envelopes: Envelope[] = [];
    for (let size = 0; size < limits.topicBatchBytes && next < records.length; next++) {
      const envelope = envelopeOf(records[next]);
      const line = checkSize(encode(records[next], envelope), envelope);
      if (typeof line !== 'string') refused.push({ record: records[next], reason: line.message });
      else {
        lines.push(line);
        envelopes.push(envelope);
        size += line.length;
      }
    }
    const hasEnvelopes = envelopes.some(({ key, headers }) => key !== undefined || headers);
    if (lines.length > 0)
      blocks.push({
        text: lines.join('\n'),
        count: lines.length,
        envelopes: hasEnvelopes ? envelopes : undefined,
        isBinary,
      });
  }
  return { blocks, refused };
}

function checkSize(line: string | Error, envelope: Envelope): string | Error {
  // A character is three bytes at most, so most records need no measuring.
  if (
    typeof line !== 'string' ||
    (!envelope.headers && 3 * (line.length + (envelope.key?.length ?? 0)) < limits.eventBytesMax)
  )
    return line;
  const fits = Buffer.byteLength(line + JSON.stringify(envelope)) <= limits.eventBytesMax;
  return fits
    ? line
    : new Error(`The record is over ${limits.eventBytesMax} bytes, which is the most that a topic takes.`);
}
