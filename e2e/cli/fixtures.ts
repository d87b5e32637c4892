import { spawn, type ChildProcessWithoutNullStreams } from 'node:child_process';
import { once } from 'node:events';
import { mkdirSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { test as base } from '@/e2e/support/fixtures';

export { expect } from '@playwright/test';

const BIN = join(import.meta.dirname, '../../bin/streamgauge.js');

export const SALES_APP = `kind: app
name: sales
ingress:
  topic: sales
  time: at
  egresses:
    - dataset: sales
contexts:
  - name: shop
    key: { shop: shop }
    operations:
      - name: takings
        fields: { cents: SUM(cents) }
        egresses:
          - dataset: shops
`;

export const SALES_CSV = `at,shop,cents
2024-05-17T09:00:00Z,Leeds,100
2024-05-17T10:00:00Z,York,250
2024-05-18T09:00:00Z,Leeds,300
`;

interface Outcome {
  code: number | null;
  stdout: string;
  stderr: string;
}

/** The built command, in a folder of its own. */
class Cli {
  constructor(
    private readonly folder: string,
    readonly env: Record<string, string> = {},
  ) {
    mkdirSync(folder, { recursive: true });
  }

  save(name: string, content: string | Uint8Array): string {
    writeFileSync(join(this.folder, name), content);
    return name;
  }

  spawn(args: string[]): ChildProcessWithoutNullStreams {
    // Playwright sets FORCE_COLOR, of which Node warns where the user has NO_COLOR.
    const inherited = Object.entries(process.env).filter(([name]) => !/^(STREAMGAUGE_|FORCE_COLOR$)/.test(name));
    const env = { ...Object.fromEntries(inherited), ...this.env };
    return spawn(process.execPath, [BIN, ...args], { cwd: this.folder, env });
  }

  async run(args: string[], input = ''): Promise<Outcome> {
    const child = this.spawn(args);
    child.stdin.end(input);
    return outcomeOf(child);
  }

  /** The JSON lines of a command that must succeed. */
  async rows(args: string[], input?: string): Promise<Record<string, unknown>[]> {
    const { code, stdout, stderr } = await this.run(args, input);
    if (code !== 0) throw new Error(`${args[0]} exited with ${code}: ${stderr}`);
    return stdout.split('\n').flatMap((line) => (line ? [JSON.parse(line)] : []));
  }
}

export async function outcomeOf(child: ChildProcessWithoutNullStreams): Promise<Outcome> {
  const output = { stdout: '', stderr: '' };
  child.stdout.setEncoding('utf8').on('data', (text) => (output.stdout += text));
  child.stderr.setEncoding('utf8').on('data', (text) => (output.stderr += text));
  const [code] = await once(child, 'close');
  return { code, ...output };
}

/** `cli` has a server and its token in the environment. */
export const test = base.extend<{ cli: Cli }>({
  cli: ({ server }, provide, testInfo) =>
    provide(new Cli(testInfo.outputPath(), { STREAMGAUGE_URL: server.url, STREAMGAUGE_TOKEN: server.adminToken })),
});

/** For tests that need no server. */
export const offline = base.extend<{ cli: Cli }>({
  baseURL: undefined,
  // eslint-disable-next-line no-empty-pattern -- Playwright reads a fixture's needs from this pattern.
  cli: ({}, provide, testInfo) => provide(new Cli(testInfo.outputPath())),
});
