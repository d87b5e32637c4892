import type { EgressProgram, Program } from '@/lib/apps/program';
import type { RejectedEvent } from '@/lib/link';
import type { Fields } from '@/lib/records/value';

/** What one step gives one dataset or topic. A dataset first removes `removed`, then adds `records`; an update is both. */
export interface Output extends Pick<EgressProgram, 'type' | 'target' | 'format'> {
  removed: string[];
  records: Fields[];
}

/** Collects a step's outputs. Those of one event are held until it is clear that the event is not rejected. */
export class Outputs {
  readonly all: Output[] = [];
  private readonly byEgress: Output[];
  readonly rejected: RejectedEvent[] = [];
  /** The reasons for which the event at hand is late. */
  readonly late: string[] = [];
  private readonly held: (Output | Fields[] | string | undefined)[] = [];

  constructor(
    program: Program,
    private readonly drops: Record<string, number>,
  ) {
    // Egresses to one topic share an output, which keeps their records in the order of the events.
    this.byEgress = program.egresses.map(({ type, target, format }) => {
      const shared = this.all.find((output) => output.type === type && output.target === target);
      return shared ?? this.all[this.all.push({ type, target, format, removed: [], records: [] }) - 1];
    });
  }

  /** Takes what `passThrough` gave. */
  send(egress: EgressProgram, result: Fields[] | string): void {
    if (typeof result === 'string') this.drop(result);
    else this.held.push(this.byEgress[egress.index], result);
  }

  remove(egress: EgressProgram, id: string): void {
    this.held.push(this.byEgress[egress.index], id);
  }

  drop(count: string): void {
    this.held.push(undefined, count);
  }

  keep(): void {
    const { held } = this;
    for (let index = 0; index < held.length; index += 2) {
      const output = held[index] as Output | undefined;
      const item = held[index + 1] as Fields[] | string;
      if (typeof item !== 'string') for (const record of item) output!.records.push(record);
      else if (output) output.removed.push(item);
      else this.drops[item] = (this.drops[item] ?? 0) + 1;
    }
    this.takeBack();
  }

  takeBack(): void {
    while (this.held.length > 0) this.held.pop();
    while (this.late.length > 0) this.late.pop();
  }
}
