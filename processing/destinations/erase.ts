import type { CheckpointReader } from '../checkpoints/checkpoint-store';
import { Runs } from '../runtime/runs';
import type { Services } from '../runtime/services';
import { bytesOf, chunkKey, packChunk, refusedKey, unpackChunk, type StoredChunk } from './chunks';
import { Queues, lanesOf, readQueues, type Queue } from './queues';

type IsTheirs = (line: string) => boolean;

/** Those that wait, in order, and then those that were set aside. */
async function* chunksOf(
  checkpoints: CheckpointReader,
  { target, first, next, shipments }: Queue,
): AsyncGenerator<StoredChunk & { key: string; isRefused: boolean }> {
  for (const [isRefused, from, to] of [
    [false, chunkKey(target, first), chunkKey(target, next)],
    [true, refusedKey(target, 0), refusedKey(target, shipments)],
  ] as const) {
    const range = { from, to, limit: 8 };
    for (let found; (found = await checkpoints.scan(range)).length > 0; range.from = `${found.at(-1)![0]}+`)
      for (const [key, stored] of found) yield { ...unpackChunk(stored), key, isRefused };
  }
}

async function holdsAny(checkpoints: CheckpointReader, isTheirs: IsTheirs): Promise<boolean> {
  for (const queue of await readQueues(checkpoints))
    for await (const { lines } of chunksOf(checkpoints, queue)) if (lines.some(isTheirs)) return true;
  return false;
}

async function eraseFrom(queues: Queues, before: Queue, isTheirs: IsTheirs): Promise<number> {
  let erased = 0;
  /** How many records of a shipment that may have been sent are still to be passed. */
  let inShipment = before.noted ?? 0;
  for await (const { key, isRefused, lines, ...label } of chunksOf(await queues.take(), before)) {
    const isFirst = key === chunkKey(before.target, before.first);
    const unsent = lines.slice(isFirst ? before.taken : 0);
    const ofShipment = unsent.slice(0, inShipment);
    inShipment -= ofShipment.length;
    if (!lines.some(isTheirs)) continue;
    const [gone, kept] = [unsent.filter(isTheirs), unsent.filter((line) => !isTheirs(line))];
    await queues.change(before.target, ({ refused, refusal, waiting, bytes, noted, taken, shipments }, rows) => {
      rows.set(key, isRefused && kept.length === 0 ? null : packChunk(label, kept));
      if (isRefused) return { refused: refused - gone.length, refusal: refused > gone.length ? refusal : undefined };
      // A lone record that was erased may have arrived, so its id must not go to the next.
      const isIdUsed = isFirst && noted === undefined && gone.length > 0 && isTheirs(unsent[0]);
      return {
        shipments: shipments + Number(isIdUsed),
        error: undefined,
        waiting: waiting - gone.length,
        bytes: bytes - bytesOf(gone),
        noted: noted && noted - ofShipment.filter(isTheirs).length,
        taken: isFirst ? 0 : taken,
      };
    });
    erased += gone.length;
  }
  return erased;
}

/**
 * Takes records out of a definition's queues, and says how many went. `isTheirs` gets each one's JSON. Whoever sends
 * from a queue that had any is fenced off, and starts again.
 */
export async function eraseQueued(services: Services, of: string, isTheirs: IsTheirs): Promise<number> {
  let erased = 0;
  for (const { id, lane } of lanesOf(await Runs.list(services.checkpoints), of)) {
    if (!(await holdsAny(services.checkpoints.read(id), isTheirs))) continue;
    const queues = new Queues(services, of, lane);
    await queues.take();
    for (const queue of [...queues.byTarget.values()]) erased += await eraseFrom(queues, queue, isTheirs);
  }
  return erased;
}
