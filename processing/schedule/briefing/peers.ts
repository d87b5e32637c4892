import type { Worker } from '../../service';
import { schedule } from '../list';
import { statusOfJob } from '../status';

/** Whether the alerts and forecasts of these datasets have got as far as this moment, or cannot for now. */
export async function peersHaveReached(worker: Worker, datasets: string[], moment: number): Promise<boolean> {
  const { fleet } = worker;
  for (const stored of [...fleet.definitions('alert'), ...fleet.definitions('forecast')]) {
    if (!datasets.includes(stored.definition.dataset) || fleet.paused.has(stored.id)) continue;
    const scheduled = schedule(worker, stored);
    const [job] = scheduled.jobs;
    const { at, error, backtestLeft } = await statusOfJob(worker, scheduled, job);
    if (!error && (at === null || at < job.cadence.upTo(moment) || backtestLeft > 0)) return false;
  }
  return true;
}
