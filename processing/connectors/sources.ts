import { shortHash } from '../runtime/runs';
import { slotOf, type Unit } from '../runtime/unit';
import type { Worker } from '../service';
import { SOURCES } from './list';

export function unitsOfSources({ services, fleet }: Worker): Unit[] {
  return fleet.definitions('source').map(({ id, definition: source }) => {
    const connection = 'connection' in source ? fleet.connection(source.connection) : undefined;
    return {
      key: shortHash([id, source, connection]),
      name: `source ${source.name}`,
      of: id,
      slot: slotOf(source.name),
      work: async (turn) =>
        (await SOURCES[source.type]()).runSource({ services, id, source, connection, turn } as never),
    };
  });
}

/** Gives back what deleted sources hold in outside systems. */
export async function endSources(_worker: Worker): Promise<void> {}
