import { createServer, type IncomingMessage } from 'node:http';
import { resolve } from 'node:path';
import { may } from '@/lib/control/access/rights';
import { callerOfToken } from '@/lib/control/access/tokens';
import { migrateControl, openControl } from '@/lib/control/database';
import { Problem } from '@/lib/problem';
import { METRICS_TYPE, requireAllReady } from '@/lib/readiness';
import { log } from '@/processing/log';
import { isClustered, openParts } from '@/processing/parts';
import { logged, startService, stopAndExit, type Service } from '@/processing/service';
import { askedToStop, listen, sendProblem } from './listen';
import { installationTimeZone } from './settings';

export interface WorkerOptions {
  data: string;
  port?: number;
  host: string;
}

export async function worker({ data, port, host }: WorkerOptions): Promise<void> {
  if (!isClustered()) {
    throw new Problem(
      400,
      'A worker alone needs KAFKA_BROKERS, OPENSEARCH_URL and DATABASE_URL. On the built-in parts, `streamgauge start` runs its own.',
    );
  }
  const stopping = askedToStop();
  await openControl(resolve(data));
  await migrateControl();
  const service = await startService(await openParts(resolve(data)), installationTimeZone());
  if (port !== undefined) {
    const server = createServer((request, response) =>
      answer(service, request).then(
        ({ type, body }) => response.writeHead(200, { 'content-type': type }).end(body),
        (error: unknown) => sendProblem(response, logged(error)),
      ),
    );
    await listen(server, port, host);
  }
  log.info('The worker is running.');
  await stopping;
  await stopAndExit(service);
}

/** The calls for operators that the web server has, at the same paths and under the same rules. */
async function answer({ calls }: Service, { url, headers }: IncomingMessage): Promise<{ type: string; body: string }> {
  const json = (value: object): { type: string; body: string } => ({
    type: 'application/json',
    body: JSON.stringify(value),
  });
  if (url === '/api/v1/health') return json({ status: 'ready' });
  const token = /^Bearer (.+)$/i.exec(headers.authorization ?? '')?.[1];
  const caller = token === undefined ? null : await callerOfToken(token);
  if (!caller || !may(caller, 'inspect')) throw new Problem(401, 'Send a token, as “Authorization: Bearer TOKEN”.');
  if (url === '/api/v1/ready') return json(requireAllReady(await calls.readiness()));
  if (url === '/api/v1/metrics') return { type: METRICS_TYPE, body: await calls.metrics() };
  throw new Problem(404, 'A worker has only health, ready and metrics, under /api/v1.');
}
