import { createHash } from 'node:crypto';
import { control } from '@/lib/control/connection';
import type { Import as Row } from '@/lib/control/generated/sqlite/client';
import { countOf, type Import, type NewImport } from '@/lib/imports/imports';
import { limits } from '@/lib/limits';
import { Problem } from '@/lib/problem';

const HELD = { in: ['loading', 'done'] };

/** Newest first. */
export async function listImports(): Promise<Import[]> {
  const rows = await control().import.findMany({ orderBy: { createdAt: 'desc' }, take: limits.importsListedMax });
  return rows.map(toImport);
}

/** The imports whose events the topic holds, oldest first. */
export async function importsIn(topic: string): Promise<Import[]> {
  return (await control().import.findMany({ where: { topic, status: HELD }, orderBy: { createdAt: 'asc' } })).map(
    toImport,
  );
}

export async function getImport(id: string): Promise<Import> {
  const row = await control().import.findUnique({ where: { id } });
  if (!row) throw new Problem(404, 'There is no such import.');
  return toImport(row);
}

/** The same rows get the same id until they are taken out, so two people who send them at once add them once. */
export async function recordImport(
  topic: string,
  given: NewImport,
  author: string,
  timeZone?: string,
): Promise<string> {
  const { name, hash, fileEvents, period } = given;
  const [rows, marks] = [JSON.stringify(given.rows), JSON.stringify(given.marks)];
  const turn = await control().import.count({ where: { topic, hash, NOT: { status: HELD } } });
  const id = createHash('sha256')
    .update(JSON.stringify([topic, hash, rows, turn]))
    .digest('hex')
    .slice(0, 32);
  const events = countOf(given.rows);
  await control().import.upsert({
    where: { id },
    create: { id, topic, name, hash, fileEvents, rows, marks, events, ...period, timeZone, status: 'loading', author },
    update: { id },
  });
  return id;
}

/** Changes nothing, and returns false, if it has been taken out meanwhile. */
export async function updateImport(id: string, data: Partial<Pick<Import, 'status' | 'replaced'>>): Promise<boolean> {
  return (await control().import.updateMany({ where: { id, status: HELD }, data })).count > 0;
}

function toImport({ rows, marks, from, to, timeZone, status, createdAt, ...rest }: Row): Import {
  return {
    ...rest,
    rows: JSON.parse(rows) as Import['rows'],
    marks: JSON.parse(marks) as string[],
    period: from === null || to === null ? undefined : { from, to },
    timeZone: timeZone ?? undefined,
    status: status as Import['status'],
    createdAt: createdAt.toISOString(),
  };
}
