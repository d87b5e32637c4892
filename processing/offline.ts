import { compileApp, type Installation } from '@/lib/apps/compile';
import type { Envelope } from '@/lib/apps/program';
import { inputOf, targetsOf, type App } from '@/lib/definitions/app';
import type { RejectedEvent } from '@/lib/link';
import { forEachLeaf } from '@/lib/records/flatten';
import { setField, type Fields } from '@/lib/records/value';
import { envelopeOf } from './engine/egress';
import { AppInMemory } from './engine/in-memory';
import type { Emitted } from './engine/step';

/** Apps that feed each other, run to the end of one file with no server. */
export class OfflineRun {
  /** Each before those that read what it writes. */
  readonly apps = new Map<string, AppInMemory>();
  private readonly summaries = new Map<string, Map<string, Fields>>();
  private readonly arrival = Date.now();

  constructor(
    apps: App[],
    installation: Installation,
    private readonly onRejected: (app: string, event: RejectedEvent) => void,
  ) {
    const add = (app: App): void => {
      if (this.apps.has(app.name)) return;
      apps.filter((other) => targetsOf(other, 'topic').includes(inputOf(app))).forEach(add);
      this.apps.set(app.name, new AppInMemory(compileApp(app, installation)));
    };
    apps.forEach(add);
    for (const { program } of this.apps.values()) {
      for (const { type, target } of program.operations.flatMap(({ egresses }) => egresses)) {
        if (type === 'dataset') this.summaries.set(target, new Map());
      }
    }
  }

  /** Gives the rows of timeseries events, which are final at once. */
  *send(topic: string, lines: string[], envelopes?: Envelope[]): Generator<Fields> {
    for (const [name, app] of this.apps) {
      if (app.program.input !== topic) continue;
      const first = app.progress.offsets[0] ?? 0;
      const records = lines.map((value, index) => ({ offset: first + index, value, ...envelopes?.[index] }));
      const batch = {
        partition: 0,
        arrival: this.arrival,
        file: { id: '', more: true },
        records,
        next: first + lines.length,
      };
      for (const emitted of app.feed([batch])) yield* this.route(name, emitted);
    }
  }

  /** Closes the windows, and gives the remaining rows. */
  *end(): Generator<Fields> {
    for (const [name, app] of this.apps) for (const emitted of app.feed([], 'end')) yield* this.route(name, emitted);
    for (const [dataset, rows] of this.summaries) for (const row of rows.values()) yield flatRow(dataset, row);
  }

  private *route(app: string, { outputs, rejected }: Emitted): Generator<Fields> {
    for (const event of rejected) this.onRejected(app, event);
    for (const { type, target, removed, records } of outputs) {
      const latest = this.summaries.get(target);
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

function flatRow(dataset: string, record: Fields): Fields {
  const row: Fields = { _dataset: dataset };
  forEachLeaf(record, function put(name, value) {
    if (value !== null && Object.hasOwn(row, name) && row[name] !== null) put(`${name}_`, value);
    else if (!Object.hasOwn(row, name) || value !== null)
      setField(row, name, value instanceof Date ? value.toISOString() : value);
  });
  return row;
}
