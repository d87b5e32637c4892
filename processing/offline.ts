import { compileApp, type Installation } from '@/lib/apps/compile';
import type { Envelope } from '@/lib/apps/program';
import { egressesOf, enrichStepsOf, needs, type App } from '@/lib/definitions/app';
import type { RejectedEvent } from '@/lib/link';
import { forEachLeaf } from '@/lib/records/flatten';
import { setField, type Fields } from '@/lib/records/value';
import type { TopicBatch } from './engine/batch';
import { envelopeOf } from './engine/egress';
import { AppInMemory } from './engine/in-memory';
import type { Emitted } from './engine/outputs';
import { answerFrom } from './enrich/in-memory';

/** Apps that feed each other, run to the end of one file with no server. */
export class OfflineRun {
  /** Each before those that need it. */
  readonly apps = new Map<string, AppInMemory>();
  /** By dataset and `_id`: the rows that can still change, or that are looked up. */
  private readonly kept = new Map<string, Map<string, Fields>>();
  /** The input of apps that look things up, which waits until the other side is whole. */
  private readonly waiting = new Map<string, TopicBatch[]>();
  private readonly arrival = Date.now();

  constructor(
    apps: App[],
    installation: Installation,
    private readonly onRejected: (app: string, event: RejectedEvent) => void,
  ) {
    const answer = answerFrom((dataset) => this.kept.get(dataset)?.values() ?? []);
    const add = (app: App): void => {
      if (this.apps.has(app.name)) return;
      apps.filter((other) => needs(app, other)).forEach(add);
      this.apps.set(app.name, Object.assign(new AppInMemory(compileApp(app, installation)), { answer }));
      const lookedUp = enrichStepsOf(app).flatMap(({ step }) => step.lookup?.dataset ?? []);
      const changing = egressesOf(app).flatMap(({ egress, operation }) =>
        operation || egress.key !== undefined ? (egress.dataset ?? []) : [],
      );
      for (const dataset of [...lookedUp, ...changing]) this.kept.set(dataset, new Map());
      if (lookedUp.length > 0) this.waiting.set(app.name, []);
    };
    apps.forEach(add);
  }

  /** Gives the rows of timeseries events, which are final at once. */
  *send(topic: string, lines: string[], envelopes?: Envelope[]): Generator<Fields> {
    for (const [name, app] of this.apps) {
      const partition = app.program.inputs.indexOf(topic);
      if (partition === -1) continue;
      const waiting = this.waiting.get(name);
      const first =
        waiting?.findLast((batch) => batch.partition === partition)?.next ?? app.progress.offsets[partition] ?? 0;
      const batch = {
        partition,
        topic: topic.split('/').at(-1),
        arrival: this.arrival,
        file: { id: '', more: true },
        records: lines.map((value, index) => ({ offset: first + index, value, ...envelopes?.[index] })),
        next: first + lines.length,
      };
      if (waiting) waiting.push(batch);
      else yield* this.route(name, app.feed([batch]));
    }
  }

  /** Closes the windows, and gives the remaining rows. */
  *end(): Generator<Fields> {
    for (const [name, app] of this.apps) {
      for (const batch of this.waiting.get(name) ?? []) yield* this.route(name, app.feed([batch]));
      yield* this.route(name, app.feed([], 'end'));
    }
    for (const [dataset, rows] of this.kept) for (const row of rows.values()) yield flatRow(dataset, row);
  }

  private *route(app: string, step: Iterable<Emitted>): Generator<Fields> {
    for (const { outputs, rejected } of step) {
      for (const event of rejected) this.onRejected(app, event);
      for (const { type, target, removed, records } of outputs) {
        const latest = this.kept.get(target);
        if (type === 'outside' || records.length + removed.length === 0) continue;
        if (type === 'topic')
          yield* this.send(
            target,
            records.map((record) => JSON.stringify(record)),
            records.map(envelopeOf),
          );
        else if (!latest) for (const record of records) yield flatRow(target, record);
        else {
          for (const id of removed) latest.delete(id);
          for (const record of records) latest.set(record._id as string, record);
        }
      }
    }
  }
}

function flatRow(dataset: string, record: Fields): Fields {
  const row: Fields = { _dataset: dataset };
  forEachLeaf(record, function put(name, value) {
    if (value !== null && Object.hasOwn(row, name) && row[name] !== null) put(`${name}_`, value);
    else if (!Object.hasOwn(row, name) || value !== null)
      setField(row, name, value instanceof Date ? value.toISOString() : value);
  });
  return row;
}
