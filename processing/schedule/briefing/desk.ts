import type { Writing } from '@/lib/ai/writing';
import { NOTHING_TO_TELL } from '@/lib/briefings/check';
import type { Digest } from '@/lib/briefings/digest';
import { measuredBy, outlineOf, sourcesOf, type Outline } from '@/lib/briefings/outline';
import { periodUpTo } from '@/lib/briefings/period';
import { readPeriod } from '@/lib/briefings/read';
import type { Briefing } from '@/lib/briefings/schema';
import { taskOf, tell } from '@/lib/briefings/tell';
import { listIncidents } from '@/lib/control/incidents';
import type { DescribedDataset } from '@/lib/forecast/issuing/info';
import { limits } from '@/lib/limits';
import { Problem } from '@/lib/problem';
import { periodEnds, type Cadence } from '@/lib/schedule/cadence';
import { floorTo, MINUTE } from '@/lib/time/units';
import { writeFromFacts } from '../../ai/write';
import type { Worker } from '../../service';
import type { HeldUp } from '../app-watch';
import { closingOf } from '../closing';

/** Reads and writes one briefing, with its dashboard as that now stands. */
export class Desk {
  readonly outline: Outline;
  readonly timeZone: string;
  readonly cadence: Cadence;
  /** The dataset of the first figure, whose events say when a period is over. */
  readonly reads: string[];

  constructor(
    private readonly worker: Worker,
    readonly briefing: Briefing,
  ) {
    const { fleet, services } = worker;
    const dashboard = fleet
      .definitions('dashboard')
      .find(({ definition }) => definition.name === briefing.dashboard)?.definition;
    this.outline = outlineOf(briefing, dashboard, Object.fromEntries(fleet.measures));
    this.timeZone = briefing.timeZone ?? dashboard?.timeZone ?? services.installation.timeZone;
    this.cadence = periodEnds(briefing.every, this.timeZone);
    this.reads = measuredBy(this.outline).slice(0, 1);
  }

  /** How far its figures are known: about now for a live stream, and to its end for a file. */
  async knownUpTo(): Promise<{ upTo: number; begins: number } | HeldUp> {
    const { worker, cadence, reads } = this;
    if (reads.length === 0) return { why: NOTHING_TO_TELL, isBroken: true };
    const others = await this.othersHeldUp();
    return others ?? closingOf(worker).of({ cadence, reads, follows: 'events' });
  }

  /** On a whole minute: the last that is over in a live stream, and the one that takes in a file's newest record. */
  endAt(upTo: number): number {
    const isOver = upTo === this.cadence.upTo(upTo) || Date.now() - upTo < limits.promptArrivalMs;
    return floorTo(upTo, MINUTE) + (isOver ? 0 : MINUTE);
  }

  /** The other datasets need only have taken in what has arrived, so that one which is empty or old stops nothing. */
  async othersHeldUp(): Promise<HeldUp | undefined> {
    const reads = measuredBy(this.outline).slice(1);
    const closed = await closingOf(this.worker).of({ cadence: this.cadence, reads, follows: 'clock' });
    return 'why' in closed ? closed : undefined;
  }

  async read(end: number, described?: DescribedDataset[]): Promise<Digest> {
    const { worker, briefing, outline } = this;
    if (outline.entries.length === 0) throw new Problem(409, NOTHING_TO_TELL);
    const period = periodUpTo(end, briefing.every, this.timeZone);
    const datasets = described ?? (await worker.queries.describe());
    const digest = await readPeriod(briefing, outline, period, {
      datasets,
      ask: (query) => worker.queries.answer(query),
    });
    const incidents = await listIncidents({}, { datasets: measuredBy(outline), from: period.from, to: period.to });
    return { ...digest, incidents: incidents.filter(({ isExpected }) => !isExpected) };
  }

  write(digest: Digest, options: { mayCall: boolean; signal?: AbortSignal }): Promise<Writing> {
    const { kind, name, connection, audience, language, focus } = this.briefing;
    const { text: fallback, facts } = tell(digest);
    const about = { owner: { kind, name }, datasets: sourcesOf(this.outline), timeZone: this.timeZone };
    const commission = { ...about, facts, fallback, task: taskOf(focus), connection, audience, language };
    return writeFromFacts(this.worker.services, commission, options);
  }
}
