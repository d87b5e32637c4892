import type { z } from 'zod';
import { alertSchema } from '@/lib/alerts/schema';
import { checkApp } from '@/lib/apps/compile';
import { briefingSchema } from '@/lib/briefings/schema';
import { checkDashboard } from '@/lib/dashboards/check';
import { dashboardSchema } from '@/lib/dashboards/schema';
import { appSchema, type Place } from './app';
import { connectionSchema } from './connection';
import { checkDataset, datasetSchema } from './dataset';
import { forecastSchema } from './forecast';
import { checkScheduled, isScheduled } from './scheduled';
import { sourceSchema } from './source';
import { topicSchema } from './topic';

export const schemas = {
  alert: alertSchema,
  app: appSchema,
  briefing: briefingSchema,
  connection: connectionSchema,
  dashboard: dashboardSchema,
  dataset: datasetSchema,
  forecast: forecastSchema,
  source: sourceSchema,
  topic: topicSchema,
};

export type Kind = keyof typeof schemas;
export type DefinitionOf<K extends Kind> = z.infer<(typeof schemas)[K]>;
export type Definition = DefinitionOf<Kind>;

export type Report = (place: Place, message: string) => void;

export function isKind(kind: unknown): kind is Kind {
  return typeof kind === 'string' && Object.hasOwn(schemas, kind);
}

/** Finds what a schema cannot, such as a wrong expression. */
export function checkDefinition(definition: Definition, report: Report): void {
  if (definition.kind === 'app') checkApp(definition, report);
  if (definition.kind === 'dashboard') checkDashboard(definition, report);
  if (definition.kind === 'dataset') checkDataset(definition, report);
  if (isScheduled(definition)) checkScheduled(definition, report);
}
