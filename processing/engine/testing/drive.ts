import { compileApp } from '@/lib/apps/compile';
import { loadDefinitions } from '@/lib/definitions/load';
import { AppInMemory } from '../in-memory';

/** Events arrive well after their own dates, as history does. */
export const ARRIVAL = Date.parse('2030-01-01T00:00:00Z');

export const at = (time) => new Date(time.includes('T') ? time : `2026-03-02T${time}Z`);

export function programOf(yaml) {
  const [{ definition }] = loadDefinitions(`kind: app\nname: test\n${yaml}`);
  return compileApp(definition, { timeZone: 'UTC', hash: (text) => `hash(${text})` });
}

/** An app on a timeline that the test writes. */
export function drive(yaml, answer) {
  const program = programOf(yaml);
  let app = new AppInMemory(program);
  if (answer) app.answer = answer;
  let now = ARRIVAL;
  const datasets = {};
  const topics = {};
  const rejected = [];

  const take = (step) => [...step].forEach(takeEmitted);
  function takeEmitted(result) {
    rejected.push(...result.rejected);
    for (const { type, target, removed, records } of result.outputs) {
      if (type !== 'dataset') {
        (topics[target] ??= []).push(...records);
        continue;
      }
      const rows = (datasets[target] ??= new Map());
      for (const id of removed) if (!rows.delete(id)) throw new Error(`${id} is removed, but was not in ${target}`);
      for (const record of records) {
        if (rows.has(record._id)) throw new Error(`${record._id} is added to ${target} twice`);
        rows.set(record._id, record);
      }
    }
  }

  /** Each group of events is one batch, and all are one step. */
  function feed(groups, extras = {}) {
    let offset = app.progress.offsets[extras.partition ?? 0] ?? 0;
    const batches = groups.map((events) => ({
      partition: 0,
      arrival: now,
      records: events.map((event) => ({
        offset: offset++,
        value: typeof event === 'string' ? event : JSON.stringify(event),
      })),
      next: offset,
      ...extras,
    }));
    // Tiny slices, so that every test also cuts its batches.
    take(app.feed(batches, undefined, groups[0].length > 100 ? 1000 : 3));
  }

  return {
    rejected,
    feed,
    send: (time, fields = {}, extras = {}) => feed([[{ at: at(time), ...fields }]], extras),
    /** Lets the clock run, with no events. */
    wait: (ms) => take(app.feed([], (now += ms))),
    end: () => take(app.feed([], 'end')),
    takeOutput: (topic = 'out') => topics[topic]?.splice(0) ?? [],
    rows: (dataset = 'rows') =>
      [...(datasets[dataset]?.values() ?? [])].sort((a, b) => a._time - b._time || (a._id < b._id ? -1 : 1)),
    progress: () => app.progress,
    stateKeys: () => [...app.state.keys()],
    restartFromCheckpoint() {
      const [state, progress] = JSON.parse(JSON.stringify([[...app.state], app.progress]));
      app = new AppInMemory(program, new Map(state), progress);
    },
  };
}

/** An app keyed by `k`, with one operation that writes dataset `rows` and topic `out`. */
export function operation(settings, { top = '', out = '' } = {}) {
  return drive(`${top}
ingress: { topic: in, time: at, id: id }
contexts:
  - name: c
    key: { k: "COALESCE(k, 'a')" }
    operations:
      - name: o
${settings.trim().replace(/^\s*/gm, '        ')}
        egresses:
          - dataset: rows
          - { topic: out, ${out} }
`);
}
