import { connectionsIn } from '@/lib/definitions/connections-in-use';
import { shortHash } from '../runtime/runs';
import { slotOf, type Unit } from '../runtime/unit';
import type { Worker } from '../service';
import { schedule, scheduledDefinitions } from './list';
import { runJob } from './runner';
import { entryOf } from './scheduled';

export function unitsOfSchedule(worker: Worker): Unit[] {
  return scheduledDefinitions(worker).flatMap((stored) => {
    const scheduled = schedule(worker, stored);
    const { kind, name } = stored.definition;
    const connections = connectionsIn(stored.definition).map((use) => worker.fleet.connection(use.name));
    return scheduled.jobs.map((job, index) => {
      const entry = entryOf(scheduled, job);
      return {
        key: shortHash([entry, stored.version, scheduled.timeZone, job.recipe, connections]),
        name: `${kind} ${name}${index > 0 ? `, ${job.part}` : ''}`,
        of: stored.id,
        slot: slotOf(`${kind} ${name}`),
        work: (turn) => runJob(worker, scheduled, job, turn),
      };
    });
  });
}
