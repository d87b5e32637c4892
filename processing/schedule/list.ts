import type { StoredDefinition } from '@/lib/control/catalogue';
import type { DefinitionOf } from '@/lib/definitions/kinds';
import { SCHEDULED_KINDS, datasetsWrittenBy, type ScheduledDefinition } from '@/lib/definitions/scheduled';
import { shortHash } from '../runtime/runs';
import type { Worker } from '../service';
import { alertSchedule } from './alert/schedule';
import { briefingSchedule } from './briefing/schedule';
import { forecastSchedule } from './forecast/schedule';
import type { ScheduleOf, Scheduled } from './scheduled';

const KINDS: { [Kind in ScheduledDefinition['kind']]: ScheduleOf<DefinitionOf<Kind>> } = {
  forecast: forecastSchedule,
  alert: alertSchedule,
  briefing: briefingSchedule,
};

export function scheduledDefinitions({ fleet }: Pick<Worker, 'fleet'>): StoredDefinition<ScheduledDefinition>[] {
  return SCHEDULED_KINDS.flatMap((kind) => fleet.definitions(kind));
}

export function scheduledWriterOf(
  worker: Pick<Worker, 'fleet'>,
  dataset: string,
): StoredDefinition<ScheduledDefinition> | undefined {
  return scheduledDefinitions(worker).find(({ definition }) => datasetsWrittenBy(definition).includes(dataset));
}

export function schedule(worker: Worker, stored: StoredDefinition<ScheduledDefinition>): Scheduled {
  const asked = (KINDS[stored.definition.kind] as ScheduleOf<ScheduledDefinition>)(worker, stored);
  return { ...asked, stored, run: shortHash([stored.id, asked.subject, worker.services.datasets.identity]) };
}
