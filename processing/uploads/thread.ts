import { fstatSync, readSync } from 'node:fs';
import type { UploadJobs } from '@/lib/calls/imports';
import { proposeCaseFields } from '@/lib/imports/cases';
import type { FileOptions } from '@/lib/imports/file-options';
import type { ImportBasis } from '@/lib/imports/imports';
import type { CaseFacts, CaseFields } from '@/lib/imports/profile';
import { Problem, isProblem, type ProblemDetails } from '@/lib/problem';
import { BLOCK_BYTES } from '../files/blocks';
import { formatOfExtension } from '../files/open-event-file';
import { readEvents } from '../files/read-events';
import { Ambiguity } from '../files/refusals';
import { eventOf } from '../imports/dating';
import { planImport, type ImportPlan } from '../imports/plan';
import { Spool, type OnProgress } from '../imports/spool';
import { followCases } from './follow-cases';
import { Profiler } from './profiler';
import { checkRoom } from './room';
import type { Gauge } from './uploads';

/** Files are given by their descriptors, which all threads share. */
interface Examination {
  name: string;
  folder: string;
  file: number;
  spool: number;
  options: FileOptions;
  isWhole: boolean;
}

const FORMAT_QUESTION = {
  text: 'What kind of file is this?',
  answers: [
    { label: 'A table as text', detail: 'CSV, or cells separated by tabs', options: { format: 'csv' as const } },
    { label: 'An Excel workbook', detail: 'xlsx', options: { format: 'xlsx' as const } },
    { label: 'JSON', detail: 'An object, or an array of them', options: { format: 'json' as const } },
    { label: 'JSON Lines', detail: 'An object on each line', options: { format: 'jsonl' as const } },
  ],
};

async function examine(given: Examination, onProgress: OnProgress): Promise<UploadJobs['examine']['result']> {
  const format = given.options.format ?? formatOfExtension(given.name);
  if (!format) return { question: FORMAT_QUESTION, reason: 'Its name does not say.' };
  const [spool, profiler] = [new Spool(given.spool), new Profiler()];
  try {
    for await (const { lines } of readEvents(bytesOf(given.file, onProgress), { ...given.options, format })) {
      spool.add(lines);
      await checkRoom(given.folder, spool.size);
      for (const line of lines) profiler.add(eventOf(line), line.length);
    }
  } catch (error) {
    if (error instanceof Ambiguity) return { question: error.question, reason: error.message };
    throw error;
  }
  const profile = profiler.finish(given.isWhole);
  if (profile.fields.length === 0) throw new Problem(400, `There are no rows to read in ${given.name}.`);
  const fields = proposeCaseFields(profile);
  return { profile: { ...profile, cases: fields && followCases(spool, fields) } };
}

async function* bytesOf(fd: number, onProgress: OnProgress): AsyncGenerator<Uint8Array> {
  const { size } = fstatSync(fd);
  for (let position = 0; position < size; position += BLOCK_BYTES) {
    const block = Buffer.allocUnsafe(BLOCK_BYTES);
    yield block.subarray(0, readSync(fd, block, 0, BLOCK_BYTES, position));
    onProgress(position / size);
  }
}

const tasks = {
  examine,
  followCases: ({ spool, fields }: { spool: number; fields: CaseFields }, onProgress: OnProgress): CaseFacts =>
    followCases(new Spool(spool), fields, onProgress),
  plan: (
    { spool, basis, weight }: { spool: number; basis: ImportBasis; weight: number },
    onProgress: OnProgress,
  ): ImportPlan => planImport(new Spool(spool), basis, (share) => onProgress(share * weight)),
};

export type Tasks = typeof tasks;
export type Reply = { result: unknown } | { problem: ProblemDetails };

/** Reads whole files, off the thread that runs apps and answers queries. */
export default async function run({
  name,
  given,
  gauge,
}: {
  name: keyof Tasks;
  given: never;
  gauge: Gauge;
}): Promise<Reply> {
  function onProgress(share: number): void {
    if (gauge.isStopped[0]) throw new Problem(409, 'This was dropped for something else.');
    gauge.share[0] = share;
  }
  try {
    return { result: await tasks[name](given, onProgress) };
  } catch (error) {
    // An error would cross as its message alone.
    if (isProblem(error)) return { problem: error.details };
    throw error;
  }
}
