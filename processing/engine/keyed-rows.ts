import type { EgressProgram } from '@/lib/apps/program';
import type { Scope } from '@/lib/expressions/compiled';
import { reasonOf } from '@/lib/expressions/tree';
import type { Fields } from '@/lib/records/value';
import { passThrough } from './egress';
import { notSent } from './outputs';
import { keySafe, stateKeys } from './state-keys';
import { restoreFields, storeFields, type StoredFields } from './stored-value';
import type { Workspace } from './workspace';

/** The state behind one row of a dataset that has a `key`. */
interface KeyedRow {
  id: string;
  /** Null once it is deleted. */
  fields: StoredFields | null;
  time: number;
  arrival: number;
  isShown: boolean;
}

function scopeOfRow({ id, fields, arrival }: KeyedRow): Scope {
  return { record: Object.assign(restoreFields(fields!), { _id: id }), now: arrival, envelope: {} };
}

/** Keeps the latest event of each key. Changes of a table's rows count in the order of its log, whatever their times. */
export function takeKeyed(work: Workspace, egress: EgressProgram, scope: Scope, time: number): void {
  const { draft } = work;
  const change = scope.record._change;
  if (change === 'truncate') return truncate(work, egress.target, scope.record);
  const id = egress.rowKey!(scope);
  if (id === null) return work.outputs.drop(egress.drops.nullKey);

  const stateKey = stateKeys.keyedRow(egress.target, keySafe(id));
  const before = draft.get<KeyedRow>(stateKey);
  if (change === undefined && before && time < before.time) return;
  if (!before && change !== undefined) {
    const count = draft.get<number>(stateKeys.listedKey(egress.target, 'count')) ?? 0;
    draft.set(stateKeys.listedKey(egress.target, count), stateKey);
    draft.set(stateKeys.listedKey(egress.target, 'count'), count + 1);
  }
  const given = storeFields(scope.record);
  // An update leaves out the large values that it did not change.
  const fields = change === 'update' && before?.fields ? [...new Map([...before.fields, ...given])] : given;
  const row = {
    id,
    fields: change === 'delete' ? null : fields,
    time,
    arrival: scope.now,
    isShown: before?.isShown ?? false,
  };
  // It is shown once a step. Trying it now rejects the event at fault.
  if (row.fields && (egress.selector || egress.transform)) passThrough(egress, scopeOfRow(row));
  draft.set(stateKey, row);
}

function truncate({ draft }: Workspace, dataset: string, { _table = null }: Fields): void {
  const count = draft.get<number>(stateKeys.listedKey(dataset, 'count')) ?? 0;
  for (let position = 0; position < count; position++) {
    const stateKey = draft.get<string>(stateKeys.listedKey(dataset, position));
    const row = stateKey === undefined ? undefined : draft.get<KeyedRow>(stateKey);
    if (row?.fields && (scopeOfRow(row).record._table ?? null) === _table)
      draft.set(stateKey!, { ...row, fields: null });
  }
}

/** Puts a row that this step changed in its dataset, in place of the one before. */
export function showKeyedRow({ program, draft, outputs }: Workspace, stateKey: string): void {
  const egress = program.egresses.find(
    ({ rowKey, target }) => rowKey && stateKey.startsWith(stateKeys.keyedRow(target, '')),
  )!;
  const row = draft.get<KeyedRow>(stateKey)!;
  if (row.isShown) outputs.remove(egress, row.id);
  row.isShown = false;
  if (!row.fields) return;
  const scope = scopeOfRow(row);
  try {
    const result = passThrough(egress, scope);
    outputs.send(egress, result);
    row.isShown = typeof result !== 'string';
  } catch (error) {
    outputs.rejected.push(notSent(scope.record, reasonOf(error), row.arrival));
  }
}
