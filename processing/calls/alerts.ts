import { backtest } from '@/lib/alerts/backtest';
import { alertJob } from '@/lib/alerts/job';
import type { AlertState } from '@/lib/alerts/state';
import { describeRule } from '@/lib/alerts/wording';
import type { AlertCalls, AlertStatus } from '@/lib/calls/alerts';
import { limits } from '@/lib/limits';
import { suggest } from '@/lib/nearest';
import { Problem } from '@/lib/problem';
import { readOutside } from '../destinations/queues';
import { Runs } from '../runtime/runs';
import { aside, ruleIn } from '../schedule/alert/surroundings';
import { closingOf } from '../schedule/closing';
import { schedule } from '../schedule/list';
import { statusOfJob } from '../schedule/status';
import type { Worker } from '../service';

export function alertCalls(worker: Worker): AlertCalls {
  return {
    async alertStatus(name) {
      const { fleet, services } = worker;
      const all = fleet.definitions('alert');
      const stored = all.find(({ definition }) => definition.name === name);
      const names = all.map(({ definition }) => definition.name);
      if (!stored) throw new Problem(404, `There is no alert “${name}”.${suggest(name, names)}`);

      const [scheduled, rule] = [schedule(worker, stored), ruleIn(worker, stored.definition)];
      const { at, state, waiting, unsent, ...status } = await statusOfJob<AlertState>(
        worker,
        scheduled,
        scheduled.jobs[0],
      );
      const troubles = Object.values(state.series).map(({ trouble }) => trouble?.isFiring);
      const count = (isFiring: boolean): number => troubles.filter((each) => each === isFiring).length;
      const series = { watched: troubles.length, pending: count(false), firing: count(true) };
      const error = rule.fault ?? status.error;
      const states: [AlertStatus['state'], unknown][] = [
        ['paused', fleet.paused.has(stored.id)],
        ['failing', error],
        ['waiting', waiting],
        ['firing', series.firing],
        ['pending', series.pending],
        ['starting', at === null],
      ];
      return {
        ...{ name, rule: describeRule(rule), timeZone: rule.watched.timeZone, at, series, unsent },
        state: states.find(([, holds]) => holds)?.[0] ?? 'watching',
        why: error ?? waiting ?? state.notice,
        outside: await readOutside(services.checkpoints, await Runs.list(services.checkpoints), stored.id),
      };
    },

    async backtestAlert(alert) {
      const rule = ruleIn(worker, alert);
      if (rule.fault) return { why: rule.fault };
      const closed = await closingOf(worker).of(alertJob(rule));
      if ('why' in closed) return { why: closed.why };
      const found = await backtest(
        rule,
        closed,
        (query) => worker.queries.answer(query),
        AbortSignal.timeout(limits.queryMs),
        aside,
      );
      return found ?? { why: 'No period has ended since the records began.' };
    },
  };
}
