import type { Program } from '@/lib/apps/program';
import type { Destination } from '@/lib/definitions/egress';
import { limits } from '@/lib/limits';
import { messageOf } from '@/lib/problem';
import type { Fields } from '@/lib/records/value';
import { Refused, type Shipper } from '../connectors/connector';
import { DESTINATIONS } from '../connectors/list';
import { log } from '../log';
import { shortHash } from '../runtime/runs';
import type { Services } from '../runtime/services';
import { allDone, eventOrTimeout, pause } from '../wait';
import { chunkKey, refusedKey, type Queue, type Queues } from './queues';

const FIRST_WAIT_MS = 200;
const IDLE_MS = 60_000;

/** Sends what waits in the queues, each target at its own pace, until the signal. Rejects if they cannot be kept. */
export async function shipAll(
  services: Services,
  all: Queues[],
  { egresses }: Program,
  signal: AbortSignal,
): Promise<void> {
  const failed = new AbortController();
  const ending = AbortSignal.any([signal, failed.signal]);
  const lines = new Map<string, Promise<void>>();
  for (const queues of all) {
    const start = (target: string): void => {
      if (lines.has(queues.id + target) || ending.aborted) return;
      // Records follow an edit of their egress, which may have been to mend it.
      const { destination } = egresses.find((egress) => egress.target === target) ?? queues.byTarget.get(target)!;
      const going = new Line(services, queues, target, destination!, ending).go();
      going.catch(() => failed.abort());
      lines.set(queues.id + target, going);
    };
    queues.events.on('added', start);
    for (const target of queues.byTarget.keys()) start(target);
  }
  while (!ending.aborted) await pause(IDLE_MS, ending);
  await allDone([...lines.values()]);
}

/** The front of a queue. */
interface Load extends Pick<Queue, 'first' | 'taken' | 'bytes'> {
  lines: string[];
}

/** Sends one queue's records in order, a shipment at a time. */
class Line {
  private shipper?: Shipper;
  private chunk?: { number: number; time: number; lines: string[] };

  constructor(
    private readonly services: Services,
    private readonly queues: Queues,
    private readonly target: string,
    private readonly destination: Destination,
    private readonly signal: AbortSignal,
  ) {}

  private get queue(): Queue {
    return this.queues.byTarget.get(this.target)!;
  }

  async go(): Promise<void> {
    const { queues, target, signal } = this;
    try {
      for (let waitMs = FIRST_WAIT_MS; !signal.aborted;) {
        const failure =
          this.queue.waiting > 0 ? await this.next() : await eventOrTimeout(queues.events, target, IDLE_MS, signal);
        if (failure === undefined || signal.aborted) {
          waitMs = FIRST_WAIT_MS;
          continue;
        }
        if (failure !== this.queue.error) {
          log.warn({ target }, failure);
          await queues.change(target, () => ({ error: failure }));
        }
        await this.close();
        await pause(waitMs, signal);
        waitMs = Math.min(2 * waitMs, limits.outsideRetryMs);
      }
    } finally {
      await this.close();
    }
  }

  /** Sends a shipment, or waits for one to fill. Gives the reason if the other side failed. */
  private async next(): Promise<string | undefined> {
    const { services, queues, target, destination, signal } = this;
    try {
      const connection = services.catalogue.connection(destination.settings.connection);
      this.shipper ??= await (
        await DESTINATIONS[destination.type]()
      ).openShipper(destination.settings as never, connection as never);
    } catch (error) {
      return messageOf(error);
    }
    const { roll } = this.shipper;
    const { time } = await this.read(this.queue.first);
    const { noted, waiting, bytes, shipments } = this.queue;
    const leftMs = time + roll.waitMs - Date.now();
    if (noted === undefined && waiting < roll.count && bytes < roll.bytes && leftMs > 0)
      return void (await eventOrTimeout(queues.events, target, Math.min(leftMs, IDLE_MS), signal));

    const load = await (noted === undefined ? this.load(roll.count, roll.bytes) : this.load(noted, Infinity));
    // After a crash the shipment must be cut as it was, though more records wait by then.
    if (noted === undefined && roll.count > 1) await queues.change(target, () => ({ noted: load.lines.length }));
    const id = `${shortHash([queues.id, target]).slice(0, 8)}-${String(shipments + 1).padStart(10, '0')}`;
    let refusal: string | undefined;
    try {
      await this.shipper.send({ id, time, records: load.lines.map((line) => JSON.parse(line) as Fields) }, signal);
    } catch (error) {
      if (!(error instanceof Refused)) return messageOf(error);
      refusal = error.message;
    }
    await this.settle(load, refusal);
    return undefined;
  }

  private settle({ lines, first, taken, bytes }: Load, refusal: string | undefined): Promise<void> {
    const { target } = this;
    return this.queues.change(target, (queue, rows) => {
      for (let number = queue.first; number < first; number++) rows.set(chunkKey(target, number), null);
      if (refusal !== undefined) rows.set(refusedKey(target, queue.shipments), lines.join('\n'));
      return {
        ...{ first, taken, noted: undefined, error: undefined },
        shipments: queue.shipments + 1,
        waiting: queue.waiting - lines.length,
        bytes: queue.bytes - bytes,
        ...(refusal === undefined
          ? { sent: queue.sent + lines.length }
          : { refused: queue.refused + lines.length, refusal }),
      };
    });
  }

  private async load(countMax: number, bytesMax: number): Promise<Load> {
    const { first, taken, next } = this.queue;
    const load: Load = { lines: [], first, taken, bytes: 0 };
    const hasRoom = (): boolean => load.lines.length < countMax && load.bytes < bytesMax;
    while (load.first < next && hasRoom()) {
      const { lines } = await this.read(load.first);
      for (; load.taken < lines.length && hasRoom(); load.taken++) {
        load.lines.push(lines[load.taken]);
        load.bytes += Buffer.byteLength(lines[load.taken]) + 1;
      }
      if (load.taken === lines.length) [load.first, load.taken] = [load.first + 1, 0];
    }
    return load;
  }

  private async read(number: number): Promise<NonNullable<Line['chunk']>> {
    if (this.chunk?.number === number) return this.chunk;
    const [stored] = await (await this.queues.take()).get([chunkKey(this.target, number)]);
    const [time, ...lines] = stored!.split('\n');
    return (this.chunk = { number, time: Number(time), lines });
  }

  private async close(): Promise<void> {
    const { shipper } = this;
    this.shipper = undefined;
    await shipper?.close?.().catch((error: unknown) => log.debug({ err: error }));
  }
}
