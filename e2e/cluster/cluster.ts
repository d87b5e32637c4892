import { spawn } from 'node:child_process';
import { randomUUID } from 'node:crypto';
import { once } from 'node:events';
import { mkdtemp, rm } from 'node:fs/promises';
import { createServer, request } from 'node:http';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { expect } from '@playwright/test';
import { Api } from '@/e2e/support/api';
import { Server } from '@/e2e/support/server';
import { serviceInfo } from '@/scripts/services/index.mjs';

const BIN = join(import.meta.dirname, '../../bin/streamgauge.js');

export const hasServices = ['kafka', 'opensearch', 'postgres'].every((name) => serviceInfo(name));

/** Passes requests on to OpenSearch, or answers writes with 429 as a cluster under pressure does. */
async function startThrottle() {
  const throttle = { isOn: false, refused: 0, url: '', server: undefined };
  throttle.server = createServer((incoming, outgoing) => {
    if (throttle.isOn && incoming.url.includes('_bulk')) {
      throttle.refused++;
      const body = { status: 429, error: { type: 'rejected_execution_exception', reason: 'the queue is full' } };
      return void incoming
        .resume()
        .on('end', () => outgoing.writeHead(429, { 'content-type': 'application/json' }).end(JSON.stringify(body)));
    }
    const onward = request(
      serviceInfo('opensearch').address + incoming.url,
      { method: incoming.method, headers: incoming.headers, agent: false },
      (reply) => {
        reply.on('error', () => outgoing.destroy()).pipe(outgoing.writeHead(reply.statusCode, reply.headers));
      },
    );
    incoming.pipe(onward.on('error', () => outgoing.destroy()));
  }).listen(0, '127.0.0.1');
  await once(throttle.server, 'listening');
  throttle.url = `http://127.0.0.1:${throttle.server.address().port}`;
  return throttle;
}

/** A web server with its worker, and one worker alone, on the real services. */
export class Cluster {
  readonly prefix = `c${randomUUID().slice(0, 8)}`;
  workerLog = '';
  throttle;
  server;
  api;
  worker;
  env;
  /** Both workers may read and write it. */
  folder;

  async start() {
    this.throttle = await startThrottle();
    this.folder = await mkdtemp(join(tmpdir(), 'streamgauge-cluster-'));
    this.env = {
      STREAMGAUGE_FOLDERS: this.folder,
      KAFKA_BROKERS: serviceInfo('kafka').address,
      OPENSEARCH_URL: this.throttle.url,
      DATABASE_URL: `${serviceInfo('postgres').address}?schema=${this.prefix}`,
      STREAMGAUGE_PREFIX: this.prefix,
    };
    this.server = await Server.create({ demo: false, env: this.env });
    this.api = new Api(this.server.url, this.server.adminToken);
    await Promise.all([this.server.start(), this.startWorker()]);
  }

  async startWorker(...flags) {
    this.workerLog = '';
    const env = { ...process.env, ...this.env, STREAMGAUGE_ADMIN_TOKEN: this.server.adminToken };
    this.worker = spawn(process.execPath, [BIN, 'worker', ...flags], { env, stdio: ['ignore', 'ignore', 'pipe'] });
    this.worker.stderr.on('data', (text) => (this.workerLog += text));
    await this.untilShared();
  }

  /** Until each of the two has half of the slots. */
  async untilShared() {
    const slots = (log) => [...log.matchAll(/"slots":(\d+)/g)].at(-1)?.[1];
    await expect.poll(() => [slots(this.server.log), slots(this.workerLog)], { timeout: 90_000 }).toEqual(['30', '30']);
  }

  async stop() {
    this.worker?.kill('SIGKILL');
    await this.server?.dispose();
    this.throttle?.server.close().closeAllConnections();
    if (this.folder) await rm(this.folder, { recursive: true, force: true });
  }
}
