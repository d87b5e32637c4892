import { listDefinitions } from '@/lib/control/catalogue';
import { inputsOf, targetsOf } from '@/lib/definitions/app';
import { host } from '@/lib/link';

export interface KnownTopic {
  name: string;
  events: number;
  /** Those that read it. */
  apps: string[];
  /** One that shows what they make of it. */
  dashboard?: string;
}

/** What there is already: topics to read or add to, and names that a new app must not take. */
export interface Known {
  topics: KnownTopic[];
  /** Of definitions and datasets. */
  names: string[];
  timeZone: string;
}

export async function whatIsKnown(): Promise<Known> {
  const { worker, timeZone } = host();
  const [stored, filled, datasets] = await Promise.all([listDefinitions(), worker.topics(), worker.datasets()]);
  const definitions = stored.map(({ definition }) => definition);
  const apps = definitions.filter((each) => each.kind === 'app');
  const dashboards = definitions.filter((each) => each.kind === 'dashboard');
  const read = apps.filter(({ ingress }) => !ingress.connection).flatMap(inputsOf);

  const topics = [...new Set([...filled.map(({ name }) => name), ...read])].sort().map((name): KnownTopic => {
    const readers = apps.filter((app) => inputsOf(app).includes(name));
    const written = readers.flatMap((app) => targetsOf(app, 'dataset'));
    return {
      name,
      events: filled.find((topic) => topic.name === name)?.events ?? 0,
      apps: readers.map((app) => app.name),
      dashboard: dashboards.find((each) => [each, ...each.tiles].some(({ dataset = '' }) => written.includes(dataset)))
        ?.name,
    };
  });
  const names = [
    ...[...definitions, ...datasets].map(({ name }) => name),
    ...apps.flatMap((app) => targetsOf(app, 'dataset')),
  ];
  return { topics, names, timeZone };
}
