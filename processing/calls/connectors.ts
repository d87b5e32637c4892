import { LRUCache } from 'lru-cache';
import type { ConnectorCalls, SourceStatus } from '@/lib/calls/connectors';
import type { StoredDefinition } from '@/lib/control/catalogue';
import type { Connection } from '@/lib/definitions/connection';
import type { Source } from '@/lib/definitions/source';
import { limits } from '@/lib/limits';
import { suggest } from '@/lib/nearest';
import { Problem, messageOf } from '@/lib/problem';
import { isoOrNull } from '@/lib/time/units';
import { readProgress } from '../connectors/feed';
import { testConnection } from '../connectors/list';
import { leftSlots } from '../connectors/postgres/claims';
import { connectionOf, loadSource, type Outside } from '../connectors/sources';
import type { Worker } from '../service';

/** Its failure is the answer, so it is shown whatever it is. */
async function trial<Result>(work: (signal: AbortSignal) => Promise<Result>): Promise<Result> {
  const signal = AbortSignal.timeout(limits.connectorTestMs);
  const late = new Promise<never>((_, reject) =>
    signal.addEventListener('abort', () => reject(new Error(`No answer came in ${limits.connectorTestMs / 1000} s.`))),
  );
  return Promise.race([late, work(signal)]).catch((error: unknown) => {
    throw new Problem(422, messageOf(error));
  });
}

export function connectorCalls({ services, fleet, troubles }: Worker): ConnectorCalls {
  const asked = new LRUCache<string, Outside, () => Promise<Outside>>({
    max: 100,
    ttl: limits.sourceFactsMs,
    fetchMethod: (_key, _stale, { context: ask }) => ask(),
  });

  async function statusOf({ id, definition: { name, type, topic } }: StoredDefinition<Source>): Promise<SourceStatus> {
    const { sent, lastEvent, facts, warnings } = await readProgress(services.checkpoints, id);
    const state = fleet.paused.has(id)
      ? ({ state: 'paused' } as const)
      : (troubles.of(id) ?? ({ state: 'running' } as const));
    return { name, type, topic, ...state, sent, lastEvent: isoOrNull(lastEvent), facts, warnings };
  }

  async function askOutside({ id, definition: source }: StoredDefinition<Source>): Promise<Outside> {
    const { askAbout } = await loadSource(source);
    const { place } = await readProgress(services.checkpoints, id);
    return (await askAbout?.(connectionOf(fleet, source), place)) ?? { facts: [], warnings: [] };
  }

  return {
    testConnection: (connection: Connection) => trial(async () => ({ found: await testConnection(connection) })),
    testSource: (source) =>
      trial(async (signal) => {
        const { testSource } = await loadSource(source);
        const connection = connectionOf(fleet, source);
        if (testSource) return testSource(source, connection, signal);
        return { found: connection ? await testConnection(connection) : 'It is ready.', samples: [], warnings: [] };
      }),
    async sourceStatus(name) {
      const sources = fleet.definitions('source');
      const stored = sources.find(({ definition }) => definition.name === name);
      const names = sources.map(({ definition }) => definition.name);
      if (!stored) throw new Problem(404, `There is no source “${name}”.${suggest(name, names)}`);
      const context = (): Promise<Outside> =>
        askOutside(stored).catch((error: unknown) => ({ facts: [], warnings: [messageOf(error)] }));
      const outside = await asked.forceFetch(stored.revision, { context });
      const status = await statusOf(stored);
      const warnings = [...status.warnings, ...outside.warnings].filter((warning) => warning !== status.error);
      return { ...status, facts: [...status.facts, ...outside.facts], warnings };
    },
    sourceStatuses: () => Promise.all(fleet.definitions('source').map(statusOf)),
    leftSlots,
  };
}
