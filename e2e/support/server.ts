import { type ChildProcess, spawn } from 'node:child_process';
import { randomUUID } from 'node:crypto';
import { once } from 'node:events';
import { mkdtemp, rm } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { expect } from '@playwright/test';
import getPort from 'get-port';

export const BIN = join(import.meta.dirname, '../../bin/streamgauge.js');
const SETUP_LINK = /https?:\/\/\S+\/setup\?token=[\w-]+/;

/** The built product, on a port and a data folder of its own. */
export class Server {
  readonly adminToken = randomUUID();
  /** What it has printed since it last started. */
  log = '';
  private process?: ChildProcess;

  private constructor(
    readonly port: number,
    readonly dataDir: string,
    private readonly demo: boolean,
    /** Read at each start. */
    readonly env: Record<string, string>,
  ) {}

  static async create({ demo, env = {} }: { demo: boolean; env?: Record<string, string> }): Promise<Server> {
    return new Server(await getPort(), await mkdtemp(join(tmpdir(), 'streamgauge-e2e-')), demo, env);
  }

  get url(): string {
    return `http://127.0.0.1:${this.port}`;
  }

  async start(): Promise<void> {
    const options = ['--port', String(this.port), '--data', this.dataDir, ...(this.demo ? [] : ['--no-demo'])];
    const child = spawn(process.execPath, [BIN, 'start', ...options], {
      env: { ...process.env, ...this.env, STREAMGAUGE_ADMIN_TOKEN: this.adminToken },
    });
    this.process = child;
    this.log = '';
    for (const output of [child.stdout, child.stderr]) output.on('data', (text) => (this.log += text));

    const settled = async () => !this.isRunning() || (await this.isHealthy());
    await expect.poll(settled, { message: 'the server is ready', timeout: 60_000, intervals: [100] }).toBe(true);
    if (!this.isRunning()) throw new Error(`The server did not start. Has \`npm run build\` been run?\n${this.log}`);
  }

  async setupLink(): Promise<string> {
    await expect.poll(() => this.log).toMatch(SETUP_LINK);
    return SETUP_LINK.exec(this.log)![0];
  }

  async stop(signal: NodeJS.Signals = 'SIGTERM'): Promise<void> {
    if (!this.isRunning()) return;
    this.process!.kill(signal);
    await once(this.process!, 'close');
  }

  async restart(): Promise<void> {
    await this.stop();
    await this.start();
  }

  async dispose(): Promise<void> {
    await this.stop();
    await rm(this.dataDir, { recursive: true, force: true });
  }

  private isRunning(): boolean {
    return this.process?.exitCode === null && this.process.signalCode === null;
  }

  private isHealthy(): Promise<boolean> {
    return fetch(`${this.url}/api/v1/health`).then(
      ({ ok }) => ok,
      () => false,
    );
  }
}
