import type { Writing } from '@/lib/ai/writing';
import type { Finding } from '@/lib/alerts/incident';
import { INCIDENT_TASK } from '@/lib/briefings/tell';
import { tellIncident } from '@/lib/briefings/tell-incident';
import type { Writer } from '@/lib/briefings/writer';
import { limits } from '@/lib/limits';
import { writeFromFacts } from '../../ai/write';
import { log } from '../../log';
import type { Services } from '../../runtime/services';

export type Summary = Pick<Writing, 'text' | 'by' | 'ref'>;

interface Latest {
  /** The facts that it is of. */
  key: string;
  summary: Summary;
  calls: number;
}

/** Sums up one alert's incidents. It never waits for a model: rules write at once, and a later look finds the model's text. */
export class Summaries {
  private latest = new Map<string, Latest>();

  constructor(
    private readonly services: Services,
    private readonly alert: Writer & { name: string },
  ) {}

  /** By id. Call it with all the incidents that can still change, as often as you like. */
  async of(findings: Finding[], signal: AbortSignal): Promise<Map<string, Summary>> {
    const latest = new Map<string, Latest>();
    for (const finding of findings) latest.set(finding.id, await this.one(finding, signal));
    this.latest = latest;
    return new Map([...latest].map(([id, { summary }]) => [id, summary]));
  }

  private async one(finding: Finding, signal: AbortSignal): Promise<Latest> {
    const { text: fallback, facts } = tellIncident(finding);
    const [key, known] = [JSON.stringify(facts), this.latest.get(finding.id)];
    if (known?.key === key) return known;

    const { name, connection, audience, language } = this.alert;
    const { dataset, timeZone } = finding.watched;
    const about = { owner: { kind: 'alert', name }, datasets: [dataset], timeZone };
    const write = async (mayCall: boolean): Promise<Summary> => {
      const commission = { ...about, facts, fallback, task: INCIDENT_TASK, connection, audience, language };
      const { text, by, ref } = await writeFromFacts(this.services, commission, { mayCall, signal });
      return { text, by, ref };
    };
    const latest = { key, summary: await write(false), calls: known?.calls ?? 0 };
    const isWorthACall = latest.calls < limits.incidentSummaryCallsMax || finding.to !== null;
    if (connection && !finding.isHistory && isWorthACall) {
      latest.calls++;
      write(true).then(
        (summary) => (latest.summary = summary),
        (error: unknown) => log.debug({ err: error }),
      );
    }
    return latest;
  }
}
