import pLimit from 'p-limit';
import type { StoredDefinition } from '@/lib/control/catalogue';
import { targetsOf, type App } from '@/lib/definitions/app';
import type { Source } from '@/lib/definitions/source';
import { runSource } from '../connectors/run-source';
import { runApp } from './run-app';
import { fingerprintOf, listRuns, shortHash } from './runs';
import type { Services } from './services';
import { Supervised } from './supervised';

const isApp = (stored: StoredDefinition): stored is StoredDefinition<App> => stored.definition.kind === 'app';
const isSource = (stored: StoredDefinition): stored is StoredDefinition<Source> => stored.definition.kind === 'source';

/** The apps and sources that this worker runs. */
export class Fleet {
  /** By definition id. */
  private readonly running = new Map<string, { fingerprint: string; work: Supervised }>();
  private readonly inTurn = pLimit(1);
  private isStopped = false;

  constructor(
    private readonly services: Services,
    private readonly definitions: () => Promise<StoredDefinition[]>,
  ) {}

  troubleOf({ id }: StoredDefinition): Supervised['trouble'] {
    return this.running.get(id)?.work.trouble;
  }

  /** Starts, restarts and stops work until it matches the catalogue. */
  reconcile(): Promise<void> {
    return this.inTurn(async () => {
      if (this.isStopped) return;
      const { services, running } = this;
      const definitions = await this.definitions();
      const wanted = new Map<string, { fingerprint: string; start(): Supervised }>();
      for (const stored of definitions) {
        const name = `${stored.definition.kind} ${stored.definition.name}`;
        if (isApp(stored)) {
          wanted.set(stored.id, {
            fingerprint: fingerprintOf(stored.definition, services),
            start: () => new Supervised(name, (turn) => runApp(services, stored, turn)),
          });
        } else if (isSource(stored)) {
          wanted.set(stored.id, {
            fingerprint: shortHash(stored.definition),
            start: () => new Supervised(name, (turn) => runSource(services, stored, turn)),
          });
        }
      }

      const outdated = [...running].filter(([id, { fingerprint }]) => wanted.get(id)?.fingerprint !== fingerprint);
      await Promise.all(outdated.map(([id, { work }]) => work.stop().then(() => running.delete(id))));
      await this.dropUnused(definitions);
      for (const [id, { fingerprint, start }] of wanted)
        if (!running.has(id)) running.set(id, { fingerprint, work: start() });
      await Promise.all([...running.values()].map(({ work }) => work.started));
    });
  }

  stop(): Promise<void> {
    this.isStopped = true;
    return this.inTurn(async () => void (await Promise.all([...this.running.values()].map(({ work }) => work.stop()))));
  }

  /** What a deleted app or egress leaves behind. The events stay in their topic, so it can all be made again. */
  private async dropUnused(definitions: StoredDefinition[]): Promise<void> {
    const { checkpoints, datasets, datasetChanged } = this.services;
    for (const run of await listRuns(checkpoints)) {
      if (!definitions.some(({ id }) => id === run.of)) await checkpoints.drop(run.id);
    }
    const written = new Set(definitions.filter(isApp).flatMap(({ definition }) => targetsOf(definition, 'dataset')));
    for (const generation of await datasets.generations()) {
      if (written.has(generation.dataset)) continue;
      await datasets.drop(generation);
      datasetChanged(generation.dataset);
    }
  }
}
