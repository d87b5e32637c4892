import { randomUUID } from 'node:crypto';
import { control } from '@/lib/control/connection';
import { OffsetSet } from './offset-set';

/** Events that no reader of a topic is given any more. They are known by their offsets, so reading parses nothing. */
export interface Withholding {
  id: string;
  /** The topic's address, and the identity of the log that the offsets are in. */
  topic: string;
  log: string;
  offsets: OffsetSet;
  /** The imports that they came from. */
  files: string[];
  /** The apps whose rebuilds have yet to be asked for. */
  owed: string[];
  createdAt: number;
}

export async function listWithholdings(topic?: string): Promise<Withholding[]> {
  const rows = await control().withholding.findMany({ where: { topic } });
  return rows.map(({ id, log, ...row }) => ({
    id,
    topic: row.topic,
    log,
    offsets: OffsetSet.parse(row.offsets),
    files: JSON.parse(row.files) as string[],
    owed: JSON.parse(row.owed) as string[],
    createdAt: row.createdAt.getTime(),
  }));
}

export function timesWithdrawn(topic: string, file: string): Promise<number> {
  return control().withholding.count({ where: { topic, files: { contains: JSON.stringify(file) } } });
}

export async function withhold(withholding: Omit<Withholding, 'id' | 'createdAt'>): Promise<Withholding> {
  const { topic, log, offsets, files, owed } = withholding;
  const lists = { offsets: JSON.stringify(offsets), files: JSON.stringify(files), owed: JSON.stringify(owed) };
  const { id } = await control().withholding.create({ data: { id: randomUUID(), topic, log, ...lists } });
  return { id, createdAt: Date.now(), ...withholding };
}

/** Notes that the rebuilds have been asked for, or that the log no longer holds the events. */
export async function settleWithholding(id: string, settled: 'owed' | 'offsets'): Promise<void> {
  await control().withholding.updateMany({
    where: { id },
    data: settled === 'owed' ? { owed: '[]' } : { offsets: '{}' },
  });
  await control().withholding.deleteMany({ where: { id, owed: '[]', offsets: '{}', files: '[]' } });
}
