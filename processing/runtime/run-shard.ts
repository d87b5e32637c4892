import { compileApp } from '@/lib/apps/compile';
import { targetsOf } from '@/lib/definitions/app';
import { occasionally } from '../wait';
import type { Offsets } from '../topics/topic-log';
import { deliverOutbox } from './delivery';
import type { Deployed } from './deployed';
import { publishDatasets } from './generations';
import { readHead, readHeads } from './head';
import { openInput } from './input';
import { joinRun } from './join-run';
import type { Services } from './services';
import { ShardLoop } from './shard-loop';
import type { Turn } from './supervised';

const SHOW_PROGRESS_MS = 1000;

/** Runs one shard of an app from its last checkpoint, until the turn ends or something fails. */
export async function runShard(services: Services, deployed: Deployed, shard: number, turn: Turn): Promise<void> {
  const joined = await joinRun(services, deployed, `shard${shard}`, turn);
  if (!joined) return;
  const { run, id, checkpoints } = joined;
  const sender = { run: run.id, id, checkpoints };
  const datasets = targetsOf(deployed.app, 'dataset');
  for (const dataset of datasets) await services.datasets.create({ dataset, run: run.id });
  await deliverOutbox(services, sender);

  const fieldNames = new Map<string, Set<string>>();
  for (const dataset of datasets) {
    const fields = await services.datasets.fields({ dataset, run: run.id });
    fieldNames.set(dataset, new Set(fields.map(({ name }) => name)));
  }
  const publish = (): Promise<void> => publishDatasets(services, run, datasets);
  await publish();

  // The app is as far as its slowest shard.
  const showProgress = occasionally<void>(SHOW_PROGRESS_MS, async () => {
    const least: Offsets = {};
    for (const { progress } of await readHeads(services.checkpoints, run)) {
      for (const [partition, offset] of Object.entries(progress.offsets))
        least[Number(partition)] = Math.min(offset, least[Number(partition)] ?? offset);
    }
    const { log, topic } = await services.topics.at(run.reads);
    await log.showProgress(topic, deployed.app.name, least);
  });

  const head = await readHead(checkpoints, run, shard);
  const input = await openInput(services, run, shard, head.cursor);
  const program = compileApp(deployed.app, services.installation);
  try {
    await new ShardLoop({ services, run, shard, sender, program, input, fieldNames, publish, showProgress }, head).go(
      turn,
    );
  } finally {
    await input.close();
  }
}
