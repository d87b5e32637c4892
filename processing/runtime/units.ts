import type { Connection } from '@/lib/definitions/connection';
import { connectionsIn } from '@/lib/definitions/connections-in-use';
import type { Deployed } from './deployed';
import { route } from './route';
import { runShard } from './run-shard';
import { shortHash } from './runs';
import type { Services } from './services';
import { slotOf, type Unit } from './unit';

export function unitsOfApp(services: Services, deployed: Deployed, connections: Connection[]): Unit[] {
  const { id, app, fingerprint, orders, shards, spread } = deployed;
  const used = connectionsIn(app).map((use) => connections.find(({ name }) => name === use.name));
  const unit = (part: string, shard: number, work: Unit['work']): Unit => ({
    key: shortHash([id, app.name, fingerprint, orders, used, part, shard]),
    name: `app ${app.name}${shards > 1 ? `, ${part} ${shard}` : ''}`,
    of: id,
    slot: slotOf(app.name, shard),
    work,
  });
  return Array.from({ length: shards }, (_, shard) => [
    unit('shard', shard, (turn) => runShard(services, deployed, shard, turn)),
    ...(spread.by === 'partition' ? [] : [unit('router', shard, (turn) => route(services, deployed, shard, turn))]),
  ]).flat();
}
