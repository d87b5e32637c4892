import { stateShapeOf } from '@/lib/apps/state-shape';
import { programOf, type Deployed } from './deployed';
import { shortHash, type AppRun, type RunVersion } from './runs';
import type { Services } from './services';

export const fromOf = ({ app }: Deployed): string => app.ingress.from ?? 'start';

export const isSameLayout = (run: AppRun, { shards, spread }: Deployed): boolean =>
  run.shards === shards && JSON.stringify(run.spread) === JSON.stringify(spread);

export function versionOf(services: Services, { app, number, effect, fingerprint }: Deployed): RunVersion {
  const program = programOf(services, app);
  return {
    number,
    effect,
    fingerprint,
    dating: shortHash([app.ingress.time, program.zone.name]),
    writes: [...new Set(program.egresses.flatMap(({ type, target }) => (type === 'dataset' ? [] : target)))],
    outside: Object.fromEntries(
      program.egresses.flatMap(({ target, destination }) => (destination ? [[target, shortHash(destination)]] : [])),
    ),
    shape: stateShapeOf(app, program),
  };
}
