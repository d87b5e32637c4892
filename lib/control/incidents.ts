import { randomUUID } from 'node:crypto';
import {
  incidentActionSchema,
  type Finding,
  type Incident,
  type IncidentAction,
  type IncidentWithHistory,
} from '@/lib/alerts/incident';
import { callerOfUser } from '@/lib/control/access/callers';
import { may, type Caller, type Scope } from '@/lib/control/access/rights';
import { sees } from '@/lib/control/access/sight';
import { audit } from '@/lib/control/audit';
import { catalogueMark } from '@/lib/control/catalogue';
import { control } from '@/lib/control/connection';
import type { Prisma, Incident as Row } from '@/lib/control/generated/sqlite/client';
import { readSetting, writeSetting } from '@/lib/control/settings';
import { parseWith } from '@/lib/definitions/issues';
import { limits } from '@/lib/limits';
import { Problem } from '@/lib/problem';
import { MINUTE } from '@/lib/time/units';

export const INCIDENT_STATES = ['attention', 'firing', 'resolved'] as const;

export interface IncidentFilter {
  state?: (typeof INCIDENT_STATES)[number];
  datasets?: string[];
  /** An alert's name. */
  alert?: string;
  assignee?: string;
  /** Those that touch [from, to). */
  from?: number;
  to?: number;
  limit?: number;
}

const MARK = 'incidents.mark';

/** Changes whenever an incident or a definition does. Time alone, as when a snooze ends, does not change it. */
export async function incidentsMark(): Promise<string> {
  return `${await readSetting(MARK)} ${await catalogueMark()}`;
}

export const markIncidents = (): Promise<void> => writeSetting(MARK, randomUUID());

/** By id. A deleted alert's incidents go with it. */
export async function alertNames(): Promise<Map<string, string>> {
  const select = { definitionId: true, name: true };
  const rows = await control().definitionVersion.findMany({ where: { kind: 'alert', latest: true }, select });
  return new Map(rows.map(({ definitionId, name }) => [definitionId, name]));
}

function conditionOf(scope: Scope, filter: IncidentFilter, names: Map<string, string>): Prisma.IncidentWhereInput {
  const { state, datasets, alert, assignee, from, to } = filter;
  const now = Date.now();
  const lastsPast = (time: number): Prisma.IncidentWhereInput => ({ OR: [{ to: null }, { to: { gt: time } }] });
  const unheeded = { acknowledgedBy: null, isExpected: false, snoozedUntil: { lte: now } };
  const states = {
    attention: { ...unheeded, ...lastsPast(now - limits.incidentAttentionMs) },
    firing: { to: null },
    resolved: { to: { not: null } },
  };
  return {
    alertId: { in: [...names].flatMap(([id, name]) => ((alert ?? name) === name ? id : [])) },
    assignee,
    from: { lt: to },
    AND: [
      { dataset: { in: scope.datasets } },
      { dataset: { in: datasets } },
      state ? states[state] : {},
      from === undefined ? {} : lastsPast(from),
    ],
  };
}

/** Those that are firing, then the others, each newest first. */
export async function listIncidents(scope: Scope, filter: IncidentFilter = {}): Promise<Incident[]> {
  const names = await alertNames();
  const rows = await control().incident.findMany({
    where: conditionOf(scope, filter, names),
    orderBy: [{ to: { sort: 'desc', nulls: 'first' } }, { from: 'desc' }, { id: 'asc' }],
    take: Math.min(filter.limit ?? Infinity, limits.incidentsListedMax),
  });
  return rows.map((row) => toIncident(row, names, scope));
}

/** By default, what the badge shows. */
export async function countIncidents(scope: Scope, filter: IncidentFilter = { state: 'attention' }): Promise<number> {
  return control().incident.count({ where: conditionOf(scope, filter, await alertNames()) });
}

/** One that is hidden cannot be told from one that does not exist. */
export async function getIncident(scope: Scope, id: string): Promise<IncidentWithHistory> {
  const names = await alertNames();
  const row = /^\w+$/.test(id) ? await control().incident.findUnique({ where: { id } }) : null;
  if (!row || !names.has(row.alertId) || !sees(scope, row.dataset))
    throw new Problem(404, 'There is no such incident.');
  const entries = await control().incidentEntry.findMany({ where: { incidentId: id }, orderBy: { id: 'asc' } });
  const history = entries.map(({ time, actor, action }) => ({
    time,
    actor,
    ...(JSON.parse(action) as IncidentAction),
  }));
  return { ...toIncident(row, names, scope), history };
}

/** A viewer who is signed in may answer an incident, but not silence it. A token that only views changes nothing. */
export function mayAct(caller: Caller, type: IncidentAction['type']): boolean {
  return may(caller, 'edit') || (caller.via === 'session' && type !== 'snooze' && type !== 'expect');
}

/** The email addresses of those who see a dataset, and so can be given its incidents. */
export async function assigneesFor(dataset: string): Promise<string[]> {
  const users = await control().user.findMany({ orderBy: { email: 'asc' } });
  const seeing = await Promise.all(
    users.map(async ({ id, limited }) => !limited || sees((await callerOfUser(id)) ?? { datasets: [] }, dataset)),
  );
  return users.filter((_, index) => seeing[index]).map(({ email }) => email);
}

export async function actOnIncident(caller: Caller, id: string, given: unknown): Promise<IncidentWithHistory> {
  const action = parseWith(incidentActionSchema, given);
  const { watched } = await getIncident(caller, id);
  if (!mayAct(caller, action.type)) throw new Problem(403, 'This needs the right to edit.');
  if (action.type === 'assign' && action.to !== null && !(await assigneesFor(watched.dataset)).includes(action.to))
    throw new Problem(400, `Nobody who can see this incident has the address “${action.to}”.`);

  const time = Date.now();
  await control().$transaction([
    control().incident.update({ where: { id }, data: changesOf(action, caller, time) }),
    control().incidentEntry.create({
      data: { incidentId: id, time, actor: caller.name, action: JSON.stringify(action) },
    }),
  ]);
  await markIncidents();
  await audit(caller, `incident.${action.type}`, id, action.type === 'comment' ? undefined : action);
  return getIncident(caller, id);
}

function changesOf(action: IncidentAction, { name }: Caller, now: number): Prisma.IncidentUpdateInput {
  switch (action.type) {
    case 'acknowledge':
      return { acknowledgedBy: action.undo ? null : name };
    case 'expect':
      return { isExpected: !action.undo };
    case 'snooze':
      return { snoozedUntil: action.minutes > 0 ? now + Math.round(action.minutes * MINUTE) : 0 };
    case 'assign':
      return { assignee: action.to };
    case 'comment':
      return {};
  }
}

function toIncident(row: Row, names: Map<string, string>, scope: Scope | Caller): Incident {
  const { acknowledgedBy, assignee, isExpected, to } = row;
  const now = Date.now();
  const snoozedUntil = row.snoozedUntil > now ? row.snoozedUntil : null;
  const isRecent = to === null || to > now - limits.incidentAttentionMs;
  const finding = JSON.parse(row.finding) as Finding;
  // A failure can quote what the other side replied.
  if ('role' in scope && !may(scope, 'inspect'))
    for (const delivery of finding.deliveries) delivery.error &&= 'An editor can see why.';
  return {
    ...finding,
    ...{ alert: names.get(row.alertId)!, acknowledgedBy, snoozedUntil, assignee, isExpected },
    needsAttention: isRecent && acknowledgedBy === null && snoozedUntil === null && !isExpected,
  };
}
