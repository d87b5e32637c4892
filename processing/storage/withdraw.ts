import { Compiler } from '@/lib/apps/compiler';
import { compileIngress } from '@/lib/apps/ingress';
import type { WithdrawalRequest, Withdrawn } from '@/lib/calls/storage';
import { Problem } from '@/lib/problem';
import { Zone } from '@/lib/time/zone';
import type { TopicBatch, TopicRecord } from '../engine/batch';
import { parseEvent } from '../engine/parse-event';
import type { Worker } from '../service';
import { findOffsets } from '../topics/scan';
import { withhold } from '../topics/withholdings';
import { lossInRebuild, readersOf, rebuildOwed, withDownstream } from './readers';

type Test = (record: TopicRecord, batch: TopicBatch) => boolean;

/** Dates each event just as an app with that `time` would. */
function periodTest({ services: { installation } }: Worker, { topic, period }: WithdrawalRequest): Test {
  if (!period) return () => true;
  const zone = period.timeZone ?? installation.timeZone;
  if (!Zone.isValid(zone)) throw new Problem(400, `“${zone}” is not a time zone.`);
  const compiler = new Compiler({ zone: Zone.named(zone), hash: installation.hash }, (_place, message) => {
    throw new Problem(400, `The events’ time cannot be read by ${period.time}: ${message}`);
  });
  const timeOf = compileIngress(compiler, { topic, time: period.time, egresses: [] }).time;
  return ({ value, arrival, key = null, headers = null }, batch) => {
    try {
      const envelope = { _topic: topic, _key: key, _headers: headers };
      const time = timeOf({
        record: parseEvent(value ?? ''),
        now: arrival ?? batch.arrival,
        envelope,
        summary: undefined,
      });
      return time >= period.from && time < period.to;
    } catch {
      return false;
    }
  };
}

export async function withdrawEvents(worker: Worker, request: WithdrawalRequest): Promise<Withdrawn> {
  const { files, discardHistory, dryRun } = request;
  const { log, topic } = await worker.services.topics.at(request.topic);
  const isInPeriod = periodTest(worker, request);
  const offsets = await findOffsets(log, topic, (batch) =>
    files.some((file) => log.fileIdIn(file, batch.partition) === batch.file?.id)
      ? batch.records.filter((record) => isInPeriod(record, batch))
      : [],
  );

  // Even with nothing found: retention may have taken the events, and left them in the figures.
  const readers = readersOf(worker, request.topic);
  const [affected, owed] = [withDownstream(worker, readers), new Set(readers.map(({ app }) => app.name))];
  for (const deployed of affected) {
    const [{ name }, loss] = [deployed.app, await lossInRebuild(worker, deployed)];
    if (loss && !discardHistory)
      throw new Problem(409, `Nothing was withdrawn, since app “${name}” has to be rebuilt. ${loss}`);
    // An app downstream follows by itself only if it loses nothing.
    if (loss) owed.add(name);
  }
  if (offsets.isEmpty && !discardHistory) return { events: 0, apps: [] };
  if (!dryRun) {
    const withheld = await withhold({
      topic: request.topic,
      log: await log.identity(),
      offsets,
      files,
      owed: [...owed],
    });
    await rebuildOwed(worker, [withheld], discardHistory);
  }
  return { events: offsets.count(), apps: affected.map(({ app }) => app.name) };
}
