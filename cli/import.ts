import { setTimeout as sleep } from 'node:timers/promises';
import pRetry from 'p-retry';
import { Client, type ServerOptions } from '@/cli/client';
import { printRows } from '@/cli/output';
import { Progress } from '@/cli/progress';
import { Spool } from '@/cli/spool';
import { counted, note, warn } from '@/cli/terminal';
import { limits } from '@/lib/limits';
import type { AppStatus, RejectedEvent, SendResult } from '@/lib/link';
import { Problem, isProblem } from '@/lib/problem';
import { openEventFile, type EventFile } from '@/processing/files/open-event-file';
import type { FileOptions } from '@/processing/files/options';

type ImportOptions = ServerOptions & FileOptions & { wait: boolean };

const PASSING_STATUSES = new Set([408, 429, 500, 502, 503, 504]);
const POLL_MS = 200;

export async function importFile(
  topic: string,
  path: string,
  { url, token, wait, ...options }: ImportOptions,
): Promise<void> {
  const job = new Import(new Client({ url, token }), topic);
  await job.run(await openEventFile(path, options), wait);
}

class Import {
  private readonly progress = new Progress();

  constructor(
    private readonly client: Client,
    private readonly topic: string,
  ) {}

  async run(file: EventFile, wait: boolean): Promise<void> {
    // Asked first, so that a wrong address or token is known before a long read.
    const before = await this.readers().catch((error: unknown) => {
      // A token may be allowed to send events and nothing else.
      if (isProblem(error) && error.details.status === 403) return undefined;
      throw error;
    });
    const spool = await Spool.open();
    try {
      await this.read(file, spool);
      const added = await this.send(spool);
      const after = before && wait && spool.events > 0 ? await this.awaitReaders(before, added) : undefined;
      this.progress.clear();

      const alreadyThere = spool.events - added;
      if (process.stdout.isTTY) note(describeImport(this.topic, added, alreadyThere));
      else await printRows([{ topic: this.topic, added, alreadyThere }]);
      if (spool.events === 0) warn('The file holds no events.');
      else if (before?.length === 0)
        warn(`No app reads the topic ${this.topic} yet. The events are kept for one that will.`);
      for (const app of after ?? [])
        await this.reportTrouble(
          app,
          before?.find(({ name }) => name === app.name),
        );
    } finally {
      this.progress.clear();
      await spool.close();
    }
  }

  /** To its end before anything is sent, so that a file which breaks on its last line sends nothing. */
  private async read(file: EventFile, spool: Spool): Promise<void> {
    for await (const chunk of file.chunks) {
      await spool.add(chunk);
      this.progress.show('Reading', file.size && file.bytesRead() / file.size, counted(spool.events, 'event'));
    }
  }

  /** Returns how many events were new to the topic. */
  private async send(spool: Spool): Promise<number> {
    const { hash, parts } = spool;
    let sent = 0;
    let added = 0;
    for (const [index, part] of parts.entries()) {
      const payload = {
        body: await spool.read(part),
        type: 'application/x-ndjson',
        headers: {
          'Idempotency-Key': `${hash}-${index}`,
          'Streamgauge-File': hash,
          'Streamgauge-File-More': String(index < parts.length - 1),
        },
      };
      const path = `topics/${encodeURIComponent(this.topic)}/events`;
      const { repeated } = await this.retrying(() => this.client.json<SendResult>('POST', path, payload)).catch(
        (error: unknown) => {
          if (!isProblem(error) || sent === 0) throw error;
          const resume = `Stopped after ${counted(sent, 'event')}. Run the same command to send the rest; none is added twice.`;
          throw new Problem(error.details.status, `${error.message}\n${resume}`);
        },
      );
      sent += part.events;
      if (!repeated) added += part.events;
      this.progress.show('Sending', sent / spool.events, counted(sent, 'event'));
    }
    return added;
  }

  /** Waits for what the topic holds now, and not for what others go on sending to it. */
  private async awaitReaders(before: AppStatus[], added: number): Promise<AppStatus[]> {
    let apps = await this.retrying(() => this.readers());
    const goals = new Map(apps.map(({ name, received, lag }) => [name, received + lag]));
    const isBehind = ({ name, state, lag, received }: AppStatus): boolean =>
      (state === 'running' || state === 'rebuilding') && lag > 0 && received <= (goals.get(name) ?? -1);
    const backlog = Math.max(added, ...before.concat(apps).map(({ lag }) => lag));

    while (apps.some(isBehind)) {
      const lag = Math.max(...apps.filter(isBehind).map((app) => app.lag));
      this.progress.show('Processing', 1 - lag / backlog, `${counted(lag, 'event')} to go`);
      await sleep(POLL_MS);
      apps = await this.retrying(() => this.readers());
    }
    return apps;
  }

  private async reportTrouble(app: AppStatus, before: AppStatus | undefined): Promise<void> {
    if (app.error) warn(`The app ${app.name} is ${app.state}, with ${counted(app.lag, 'event')} to go: ${app.error}`);
    const rejected = app.rejected - (before?.rejected ?? 0);
    if (rejected <= 0) return;

    const limit = Math.min(rejected, limits.importReasonsMax);
    const { events: newest } = await this.client.json<{ events: RejectedEvent[] }>(
      'GET',
      `apps/${encodeURIComponent(app.name)}/rejected?limit=${limit}`,
    );
    const first = newest.findLast(({ kind }) => kind === 'rejected');
    const reason = first ? ` ${limit === rejected ? 'The first' : 'One of them'}: ${first.reason}` : '';
    warn(`The app ${app.name} rejected ${counted(rejected, 'event')}.${reason}`);
  }

  private async readers(): Promise<AppStatus[]> {
    const { apps } = await this.client.json<{ apps: AppStatus[] }>('GET', 'apps');
    return apps.filter(({ topic }) => topic === this.topic);
  }

  private retrying<Reply>(call: () => Promise<Reply>): Promise<Reply> {
    return pRetry(call, {
      retries: Infinity,
      minTimeout: 250,
      maxTimeout: 5000,
      maxRetryTime: limits.importRetryMs,
      shouldRetry: ({ error, attemptNumber }) => {
        const isPassing = isProblem(error) && PASSING_STATUSES.has(error.details.status);
        if (isPassing && attemptNumber === 1) {
          this.progress.clear();
          warn(`${error.message} Trying again for up to ${limits.importRetryMs / 1000} seconds.`);
        }
        return isPassing;
      },
    });
  }
}

function describeImport(topic: string, added: number, alreadyThere: number): string {
  const repeats = `${counted(alreadyThere, 'event')} ${alreadyThere === 1 ? 'was' : 'were'} already there.`;
  return `Added ${counted(added, 'event')} to ${topic}.${alreadyThere > 0 ? ` ${repeats}` : ''}`;
}
