import { randomUUID } from 'node:crypto';
import type { Erasure } from '@/lib/calls/storage';
import { control } from '@/lib/control/connection';
import { installationSecret } from '@/lib/control/settings';
import { limits } from '@/lib/limits';
import { keyedHash } from '../../hash';

/** A running erasure is noted this often. Only its worker knows the value, so if that stops, no other can go on. */
export const HEARTBEAT_MS = 5000;
const CUT_OFF_MS = 12 * HEARTBEAT_MS;

/** It is not what `HASH` gives, so it leads to no row. */
const digestOf = async (value: string): Promise<string> =>
  keyedHash(`erased ${await installationSecret('hash')}`)(value);

const reportOf = (erasure: Erasure): string => JSON.stringify({ ...erasure, notedAt: Date.now() });

export async function openErasure(value: string, fields: string[], author: string): Promise<Erasure> {
  const [id, createdAt] = [randomUUID(), new Date().toISOString()];
  const erasure: Erasure = { id, author, createdAt, state: 'running', fields, erased: [], rebuilt: [], notReached: [] };
  await control().erasure.create({ data: { id, author, digest: await digestOf(value), report: reportOf(erasure) } });
  return erasure;
}

export async function noteErasure(erasure: Erasure): Promise<void> {
  await control().erasure.update({ where: { id: erasure.id }, data: { report: reportOf(erasure) } });
}

export async function listErasures(): Promise<Erasure[]> {
  const rows = await control().erasure.findMany({ orderBy: { createdAt: 'desc' }, take: limits.erasuresListedMax });
  return rows.map(({ report }) => {
    const { notedAt, ...erasure } = JSON.parse(report) as Erasure & { notedAt: number };
    return erasure.state === 'running' && Date.now() - notedAt > CUT_OFF_MS ? { ...erasure, state: 'cutOff' } : erasure;
  });
}

export async function lastErasureOf(value: string): Promise<string | undefined> {
  const where = { digest: await digestOf(value) };
  return (await control().erasure.findFirst({ where, orderBy: { createdAt: 'desc' } }))?.createdAt.toISOString();
}
