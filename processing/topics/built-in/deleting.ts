import { scrubLevel } from '../../level';
import type { OffsetSet } from '../offset-set';
import { batchesOf, blobName, blobPrefix, keys, rowsAfter, type Shelf } from './batches';
import { joinRow, withoutRecords } from './stored-batch';

/** Of up to 128 kB each. */
const ROWS_AT_ONCE = 256;

/** Deletes the batches that lie wholly before `offset`. */
export async function deleteBatches(shelf: Shelf, topic: string, offset: number): Promise<void> {
  const { database, blobs, stateOf, change } = shelf;
  const first = stateOf(topic).start;
  for (;;) {
    const rows = await rowsAfter(database, topic, stateOf(topic).start, ROWS_AT_ONCE);
    const headers = rows.map(({ header }) => header).filter(({ next }) => next <= offset);
    if (headers.length === 0) break;
    await change(
      topic,
      headers.map(({ next }) => [keys.batch(topic, next), null]),
      ({ end, events }) => ({
        start: headers.at(-1)!.next,
        end,
        events: headers.reduce((left, { count }) => left - count, events),
      }),
    );
  }
  const { start } = stateOf(topic);
  if (start === first) return;
  // By name, so that those which a crash left behind go too.
  await blobs.removeAll(blobPrefix(topic), blobName(topic, start));
  await database.compactRange(keys.batch(topic, 0), keys.batch(topic, start));
}

/** Writes batches again without these records. After a crash it can be done again. */
export async function removeRecords(shelf: Shelf, topic: string, offsets: OffsetSet): Promise<void> {
  const { database, blobs, stateOf, change } = shelf;
  for (let at = offsets.firstFrom(0, stateOf(topic).start); at < stateOf(topic).end;) {
    const [{ header, text: inline }] = await rowsAfter(database, topic, at, 1);
    const whole = header.blob ? (await blobs.read(header.blob)).toString() : inline;
    const { text, count } = withoutRecords(whole, (index) => offsets.has(0, header.offset + index));
    if (header.blob) await blobs.replace(header.blob, text);
    await change(topic, [[keys.batch(topic, header.next), joinRow({ ...header, count }, text)]], (state) => ({
      ...state,
      events: state.events - header.count + count,
    }));
    at = offsets.firstFrom(0, header.next);
  }
  await scrubLevel(database, batchesOf(topic));
}
