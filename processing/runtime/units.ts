import { crc32 } from 'node:zlib';
import type { StoredDefinition } from '@/lib/control/catalogue';
import { egressesOf } from '@/lib/definitions/app';
import type { Connection } from '@/lib/definitions/connection';
import type { Source } from '@/lib/definitions/source';
import { limits } from '@/lib/limits';
import { runSource } from '../connectors/run-source';
import type { Deployed } from './deployed';
import { route } from './route';
import { runShard } from './run-shard';
import { shortHash } from './runs';
import type { Services } from './services';
import type { Turn } from './supervised';

/** A piece of work that one worker does. */
export interface Unit {
  /** Changes with anything that calls for a restart. */
  key: string;
  name: string;
  /** The id of its definition. */
  of: string;
  slot: number;
  work(turn: Turn): Promise<void>;
}

/** An app's shards take slots that follow each other, which the group deals to different workers. */
const slotOf = (name: string, shard: number): number => (crc32(name) + shard) % limits.parallelismMax;

export function unitsOfApp(services: Services, deployed: Deployed, connections: Connection[]): Unit[] {
  const { id, app, fingerprint, shards, spread } = deployed;
  const used = [app.ingress, ...egressesOf(app).map(({ egress }) => egress)].map(({ connection }) =>
    connections.find(({ name }) => name === connection),
  );
  const unit = (part: string, shard: number, work: Unit['work']): Unit => ({
    key: shortHash([id, fingerprint, used, part, shard]),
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

export function unitOfSource(services: Services, stored: StoredDefinition<Source>): Unit {
  const { id, definition } = stored;
  return {
    key: shortHash([id, definition]),
    name: `source ${definition.name}`,
    of: id,
    slot: slotOf(definition.name, 0),
    work: (turn) => runSource(services, stored, turn),
  };
}
