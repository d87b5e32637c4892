import { randomUUID } from 'node:crypto';
import { RULES } from '@/lib/ai/writing';
import { timeToWrite } from '@/lib/briefings/period';
import type { Briefing } from '@/lib/briefings/schema';
import type { BriefingState } from '@/lib/briefings/state';
import { tell } from '@/lib/briefings/tell';
import type { BriefingCalls } from '@/lib/calls/briefings';
import { readRequest, writeRequest } from '@/lib/control/briefings';
import type { StoredDefinition } from '@/lib/control/catalogue';
import { formatPeriod } from '@/lib/dashboards/format';
import { Problem } from '@/lib/problem';
import { readOutside } from '../destinations/queues';
import { Runs } from '../runtime/runs';
import { Desk } from '../schedule/briefing/desk';
import { schedule } from '../schedule/list';
import { statusOfJob } from '../schedule/status';
import type { Worker } from '../service';

export function briefingCalls(worker: Worker): BriefingCalls {
  function briefingNamed(name: string): StoredDefinition<Briefing> {
    const found = worker.fleet.definitions('briefing').find(({ definition }) => definition.name === name);
    if (!found) throw new Problem(404, `There is no briefing “${name}”.`);
    return found;
  }

  return {
    async briefingStatus(name) {
      const stored = briefingNamed(name);
      const { id, definition } = stored;
      const scheduled = schedule(worker, stored);
      const {
        timeZone,
        jobs: [job],
      } = scheduled;
      const { checkpoints } = worker.services;
      // Before the state, which is committed before the request is cleared.
      const isWriting = (await readRequest(id)) !== undefined;
      const status = await statusOfJob<BriefingState>(worker, scheduled, job);
      const end = status.state.owed?.end ?? job.cadence.after(status.at ?? Date.now());
      return {
        ...{ ...status, timeZone, isWriting, isPaused: worker.fleet.paused.has(id) },
        next: definition.onDemand ? null : timeToWrite(end, definition.at, timeZone),
        outside: await readOutside(checkpoints, await Runs.list(checkpoints), id),
      };
    },

    async requestBriefing(name, send) {
      const { id } = briefingNamed(name);
      if (worker.fleet.paused.has(id)) throw new Problem(409, 'This briefing is paused.');
      if (await readRequest(id)) throw new Problem(409, 'One is being written already.');
      const request = { id: randomUUID(), time: Date.now(), send };
      await writeRequest(id, request);
      return request.id;
    },

    async previewBriefing(briefing, mayCall) {
      const desk = new Desk(worker, briefing);
      const known = await desk.knownUpTo();
      if ('why' in known) return { why: known.why };
      const over = desk.cadence.upTo(known.upTo);
      const digest = await desk.read(over > known.begins ? over : desk.endAt(known.upTo));
      const period = formatPeriod(digest.period.from, digest.period.to, desk.timeZone);
      if (!mayCall) return { period, text: tell(digest).text, by: RULES };
      const { text, by, ref } = await desk.write(digest, { mayCall });
      return { period, text, by, ref };
    },
  };
}
