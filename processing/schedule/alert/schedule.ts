import type { Alert } from '@/lib/alerts/schema';
import { shortHash } from '../../runtime/runs';
import { Summaries } from '../briefing/summaries';
import type { ScheduleOf, StandingJob } from '../scheduled';
import { ruleIn } from './surroundings';
import { Watch } from './watch';

export const alertSchedule: ScheduleOf<Alert> = (worker, { id, definition: alert }) => {
  const rule = ruleIn(worker, alert);
  const { dataset, measure, where, time, open, every, timeZone, by, when } = rule.watched;
  const subject = { dataset, measure, where, time, open, every, timeZone, by, type: when.type };
  const finder = { alertId: id, run: shortHash([id, subject, worker.services.datasets.identity]).slice(0, 10) };
  const egresses = alert.egresses.map(({ message, ...egress }) => ({
    ...egress,
    ...(message && { message: { title: '{{ title }}', link: '/incidents/{{ incident }}', ...message } }),
  }));
  const watch = new Watch(worker, rule, finder, egresses, new Summaries(worker.services, alert));
  const job: StandingJob = {
    ...watch.job,
    ...{ part: 'alert', egresses, recipe: rule },
    read: watch.read,
    step: watch.step,
    between: watch.between,
    mirror: watch.mirror,
  };
  return { subject, timeZone, jobs: [job] };
};
