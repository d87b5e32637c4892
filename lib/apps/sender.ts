import { appSchema, type App } from '@/lib/definitions/app';
import type { Egress } from '@/lib/definitions/egress';
import type { Report } from '@/lib/definitions/kinds';
import { checkApp } from './compile';

/** A forecast, alert or briefing sends its records as an app with these egresses would send events. */
export function asApp(name: string, egresses: Egress[], timeZone?: string): App {
  const app = appSchema.parse({ kind: 'app', name, timeZone, ingress: { topic: name } });
  return { ...app, ingress: { ...app.ingress, egresses } };
}

/** For a definition that has them under `egresses`. */
export function checkEgresses(egresses: Egress[], report: Report): void {
  checkApp(asApp('any', egresses), (place, message) => report(place.slice(1), message));
  egresses.forEach(({ dataset, key }, position) => {
    if (dataset && key !== undefined) report(['egresses', position, 'key'], 'key is for a topic.');
  });
}
