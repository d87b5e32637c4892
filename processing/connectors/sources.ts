import type { SourceStatus, SourceTrial } from '@/lib/calls/connectors';
import type { Connection } from '@/lib/definitions/connection';
import type { Source } from '@/lib/definitions/source';
import { suggest } from '@/lib/nearest';
import type { Fleet } from '../runtime/fleet';
import { shortHash } from '../runtime/runs';
import { NeedsPerson } from '../runtime/supervised';
import { slotOf, type Unit } from '../runtime/unit';
import type { Worker } from '../service';
import type { SourceJob } from './connector';
import { SOURCES } from './list';
import { dropEndedSlots, lookAtClaims } from './postgres/claims';

export type Outside = Pick<SourceStatus, 'facts' | 'warnings'>;

/** What a type of source exports. */
interface SourceModule {
  runSource(job: SourceJob): Promise<void>;
  /** Changes nothing, here or there. */
  testSource?(source: Source, connection: Connection | undefined, signal: AbortSignal): Promise<SourceTrial>;
  /** What only the outside system knows. It is asked even while the source is paused or stopped. */
  askAbout?(connection: Connection | undefined, place: unknown): Promise<Outside | undefined>;
}

export const loadSource = ({ type }: Source): Promise<SourceModule> => SOURCES[type]();

export function connectionOf(fleet: Fleet, source: Source): Connection | undefined {
  if (!('connection' in source)) return undefined;
  const connection = fleet.connection(source.connection);
  if (connection) return connection;
  const names = fleet.definitions('connection').map(({ definition }) => definition.name);
  throw new NeedsPerson(`There is no connection “${source.connection}”.${suggest(source.connection, names)}`);
}

const ENDING = 'dropping the slots of deleted sources';

export function unitsOfSources({ services, fleet }: Worker): Unit[] {
  const units = fleet.definitions('source').map(({ id, definition: source }): Unit => ({
    key: shortHash([id, source, 'connection' in source && fleet.connection(source.connection)]),
    name: `source ${source.name}`,
    of: id,
    slot: slotOf(source.name),
    work: async (turn) =>
      (await loadSource(source)).runSource({ services, id, source, connection: connectionOf(fleet, source), turn }),
  }));
  return [...units, { key: ENDING, name: ENDING, of: ENDING, slot: slotOf(ENDING), work: dropEndedSlots }];
}

/** Gives back what deleted sources hold in outside systems. It does not wait, since one of those may be down. */
export async function endSources(_worker: Worker): Promise<void> {
  lookAtClaims();
}
