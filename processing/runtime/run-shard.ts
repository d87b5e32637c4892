import { Queues } from '../destinations/queues';
import { shipAll } from '../destinations/ship';
import { Enrichment } from '../enrich/enrichment';
import { hasLateText } from '../enrich/later/jobs';
import { LateTexts } from '../enrich/later/late-texts';
import { allDone, occasionally } from '../wait';
import { openDatasets } from './deliveries';
import { deliverOutbox } from './delivery';
import { programOf, type Deployed } from './deployed';
import { publishDatasets } from './generations';
import { readHead, readHeads } from './head';
import { openInput } from './input';
import { Inputs } from './inputs';
import { joinRun } from './join-run';
import { leastOf } from './positions';
import { RejectedList } from './rejected';
import type { Services } from './services';
import { ShardLoop } from './shard-loop';
import { together, type Turn } from './supervised';

const SHOW_PROGRESS_MS = 1000;

/** Runs one shard of an app from its last checkpoint, until the turn ends or something fails. */
export async function runShard(services: Services, deployed: Deployed, shard: number, turn: Turn): Promise<void> {
  const joined = await joinRun(services, deployed, `shard${shard}`, turn);
  if (!joined) return;
  const { run, id, checkpoints } = joined;
  const program = programOf(services, deployed.app);
  const [queues, ...leftBehind] = await Queues.ofShard(services, run, shard);
  const sender = { run: run.id, id, checkpoints, queues };
  const fieldNames = await openDatasets(services, program, run.id);
  await deliverOutbox(services, sender, (delivery) => !('dataset' in delivery) || fieldNames.has(delivery.dataset));

  const publish = (): Promise<void> => publishDatasets(services, run, [...fieldNames.keys()]);
  await publish();
  const showProgress = occasionally<void>(SHOW_PROGRESS_MS, async () => {
    const least = leastOf(await readHeads(services.checkpoints, run));
    await (await Inputs.open(services, run)).showProgress(deployed.app.name, least);
  });

  const head = await readHead(checkpoints, run, shard);
  const rejected = await RejectedList.open(checkpoints);
  const input = await openInput(services, run, shard, head.cursor);
  const { orders } = deployed;
  const sendRefusedAgain = (): Promise<void> => allDone([queues, ...leftBehind].map((each) => each.sendRefusedAgain()));
  const parts = { services, run, shard, sender, program, input, rejected, orders, fieldNames, publish, showProgress };
  try {
    await together(turn, (own) => {
      const enrichment = new Enrichment(services, deployed.app.name, own);
      const texts = program.egresses.some(hasLateText)
        ? new LateTexts(program, checkpoints, enrichment, head.writings < orders.writings)
        : undefined;
      return [
        new ShardLoop({ ...parts, enrichment, texts, sendRefusedAgain }, head).go(own),
        shipAll(services, [queues, ...leftBehind], program, own.signal),
        ...(texts ? [texts.go(own.signal)] : []),
      ];
    });
  } finally {
    await input.close();
  }
}
