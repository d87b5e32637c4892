import { readHeads } from './head';
import { addPart, type AppRun } from './runs';
import type { Services } from './services';

/** Points the datasets' names at this run. One that has old figures keeps them until every shard has caught up. */
export async function publishDatasets(services: Services, run: AppRun, names: string[]): Promise<void> {
  const { datasets, checkpoints } = services;
  const isCaughtUp = (await readHeads(checkpoints, run)).every(
    ({ marksPassed }, shard) => marksPassed === run.marks[shard].length,
  );
  const replaced = (await datasets.generations()).filter((other) => run.replaces.includes(other.run));
  const stillShown = replaced.filter(({ dataset, published }) => !isCaughtUp && published && names.includes(dataset));
  for (const dataset of names) {
    if (!stillShown.some((old) => old.dataset === dataset)) await datasets.publish({ dataset, run: run.id });
  }
  for (const old of replaced) if (!stillShown.includes(old)) await datasets.drop(old);
  for (const dataset of new Set([...names, ...replaced.map((old) => old.dataset)])) services.datasetChanged(dataset);
  if (isCaughtUp) await addPart(checkpoints, run, 'live');
}
