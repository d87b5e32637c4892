import type { JobStatus } from '@/lib/schedule/status';
import type { Worker } from '../service';
import { entryOf, readJobHead, type Scheduled, type StandingJob } from './scheduled';

/** Read from the checkpoints, and so true whichever worker runs the job. */
export async function statusOfJob<State>(
  { services, troubles }: Worker,
  scheduled: Scheduled,
  job: StandingJob,
): Promise<JobStatus<State>> {
  const checkpoints = services.checkpoints.read(entryOf(scheduled, job));
  const head = await readJobHead(checkpoints);
  return {
    at: head?.agenda.at ?? null,
    state: (head?.state ?? job.start) as State,
    waiting: head?.waiting,
    error: head?.error ?? troubles.of(scheduled.stored.id)?.error,
    unsent: head?.unsent,
    backtestLeft: head?.backtestLeft ?? 0,
    isDelivered: (await checkpoints.outbox()).length === 0,
  };
}
