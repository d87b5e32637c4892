import type { EgressProgram, Program } from '@/lib/apps/program';
import type { RejectedEvent } from '@/lib/link';
import type { Fields } from '@/lib/records/value';
import type { Unfinished } from './egress';
import { addTo, type Progress } from './progress';

/** What one step gives one dataset or topic. A dataset first removes `removed`, then adds `records`; an update is both. */
export interface Output extends Pick<EgressProgram, 'type' | 'target' | 'format'> {
  removed: string[];
  records: Fields[];
  /** A topic's history is an output of its own, so that the apps downstream can tell it from the news. */
  isHistory?: true;
}

export interface Emitted {
  outputs: Output[];
  rejected: RejectedEvent[];
  /** As they were before they were enriched. */
  later?: Unfinished[];
}

/** Lists a record that an egress could not send. */
export function notSent(record: Fields, reason: string, now: number): RejectedEvent {
  const arrival = new Date(now).toISOString();
  return { kind: 'summary', partition: -1, offset: -1, arrival, reason, event: JSON.stringify(record) };
}

/** Collects a step's outputs. Those of one event are held until it is clear that the event is not rejected. */
export class Outputs {
  private readonly all: Output[] = [];
  /** By egress, and then by egress again for history. Those are made when they are needed. */
  private readonly byEgress: Output[];
  readonly rejected: RejectedEvent[] = [];
  /** The reasons for which the event at hand is late. */
  readonly late: string[] = [];
  /** Whether what is at hand comes of loading history. */
  isHistory = false;
  private readonly sent: number[];
  private readonly held: (number | Fields[] | string | undefined)[] = [];

  constructor(
    private readonly program: Program,
    private readonly progress: Progress,
  ) {
    this.sent = program.egresses.map(() => 0);
    this.byEgress = program.egresses.map((egress) => this.outputFor(egress));
  }

  /** Takes what `passThrough` gave. */
  send(egress: EgressProgram, result: Fields[] | string): void {
    if (typeof result === 'string') this.drop(result);
    else if (this.isHistory && egress.skipsHistory) this.drop(egress.drops.history);
    else this.held.push(egress.index + (this.isHistory && egress.type === 'topic' ? this.sent.length : 0), result);
  }

  remove(egress: EgressProgram, id: string): void {
    this.held.push(egress.index, id);
  }

  drop(count: string): void {
    this.held.push(undefined, count);
  }

  keep(): void {
    const { held } = this;
    for (let index = 0; index < held.length; index += 2) {
      const egress = held[index] as number | undefined;
      const item = held[index + 1] as Fields[] | string;
      if (egress === undefined) addTo(this.progress.drops, item as string, 1);
      else if (typeof item === 'string') {
        this.byEgress[egress].removed.push(item);
        this.sent[egress]--;
      } else {
        const index = egress % this.sent.length;
        const { records } = (this.byEgress[egress] ??= this.outputFor(this.program.egresses[index], true));
        for (const record of item) records.push(record);
        this.sent[index] += item.length;
      }
    }
    this.takeBack();
  }

  /** Gives all that was kept, and counts it. */
  finish(): Emitted {
    for (const { index, label } of this.program.egresses) addTo(this.progress.sent, label, this.sent[index]);
    return { outputs: this.all, rejected: this.rejected };
  }

  takeBack(): void {
    while (this.held.length > 0) this.held.pop();
    while (this.late.length > 0) this.late.pop();
  }

  /** Egresses to one topic share an output, which keeps their records in the order of the events. */
  private outputFor({ type, target, format }: EgressProgram, isHistory?: true): Output {
    const shared = this.all.find(
      (each) => each.type === type && each.target === target && each.isHistory === isHistory,
    );
    if (shared) return shared;
    const output: Output = { type, target, format, removed: [], records: [], ...(isHistory && { isHistory }) };
    this.all[isHistory ? 'unshift' : 'push'](output);
    return output;
  }
}
