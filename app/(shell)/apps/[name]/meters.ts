import { compileApp } from '@/lib/apps/compile';
import { egressesOf, type App } from '@/lib/definitions/app';
import { pathText } from '@/lib/definitions/issues';

/** Where a step's counts are in its app's status. */
export interface Meter {
  /** Starts the names of what it drops. */
  label: string;
  /** For an operation: its position among them all, and its context's name. */
  operation?: number;
  context?: string;
  /** For an egress. */
  target?: string;
  sends?: 'dataset' | 'topic' | 'outside';
}

/** By the step's path. */
export function metersOf(app: App): Record<string, Meter> {
  const { contexts, egresses } = compileApp(app, { timeZone: 'UTC', hash: String });
  const meters: Record<string, Meter> = { ingress: { label: 'ingress' } };
  app.contexts.forEach(({ name }, position) => {
    meters[pathText(['contexts', position])!] = { label: name };
    contexts[position].operations.forEach(({ label, index }, own) => {
      meters[pathText(['contexts', position, 'operations', own])!] = { label, operation: index, context: name };
    });
  });
  egressesOf(app).forEach(({ place }, index) => {
    const { label, target, type } = egresses[index];
    meters[pathText(place)!] = { label, target, sends: type };
  });
  return meters;
}
