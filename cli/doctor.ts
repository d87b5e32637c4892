import { existsSync } from 'node:fs';
import { resolve } from 'node:path';
import { checkDataFolder } from '@/cli/data-folder';
import { printRows } from '@/cli/output';
import { listDefinitions } from '@/lib/control/catalogue';
import { closeControl, openControl } from '@/lib/control/database';
import { checkPostgres } from '@/lib/control/postgres/check';
import { postgresSettings } from '@/lib/control/postgres/settings';
import { controlFile } from '@/lib/control/sqlite/open';
import type { Connection } from '@/lib/definitions/connection';
import { limits } from '@/lib/limits';
import { Problem, messageOf } from '@/lib/problem';
import { testConnection } from '@/processing/connectors/list';
import { checkKafka } from '@/processing/connectors/kafka/check';
import { kafkaSettings } from '@/processing/connectors/kafka/settings';
import { checkOpenSearch } from '@/processing/datasets/opensearch/check';
import { openSearchSettings } from '@/processing/datasets/opensearch/settings';

interface Finding {
  check: string;
  status: 'ok' | 'failed' | 'not used';
  detail: string;
}

/** Prisma's code for it. Before the first start there are no tables. */
const NO_SUCH_TABLE = 'P2021';

export async function doctor({ data }: { data: string }): Promise<void> {
  const dataDir = resolve(data);
  const { env } = process;
  const postgres = examineService('Postgres', 'DATABASE_URL', () => checkPostgres(postgresSettings(env.DATABASE_URL!)));
  const findings = await Promise.all([
    examine('Data folder', () => checkDataFolder(dataDir)),
    postgres,
    examineService('OpenSearch', 'OPENSEARCH_URL', () => checkOpenSearch(openSearchSettings(env)!)),
    examineService('Kafka', 'KAFKA_BROKERS', () => checkKafka(kafkaSettings(env)!)),
    // Opening SQLite where there is none would make it.
    postgres.then(({ status }) =>
      status === 'ok' || (status === 'not used' && existsSync(controlFile(dataDir))) ? examineConnections(dataDir) : [],
    ),
  ]).then((found) => found.flat());

  await printRows(findings);
  // A table cuts long text short, so what is wrong is also said in full.
  const failed = findings.filter(({ status }) => status === 'failed');
  if (failed.length > 0) throw new Problem(503, failed.map(({ check, detail }) => `\n${check}: ${detail}`).join('\n'));
}

async function examine(check: string, test: () => Promise<string>): Promise<Finding> {
  try {
    return { check, status: 'ok', detail: await inTime(test()) };
  } catch (error) {
    return failure(check, error);
  }
}

async function examineService(check: string, variable: string, test: () => Promise<string>): Promise<Finding> {
  return process.env[variable] ? examine(check, test) : { check, status: 'not used', detail: `${variable} is not set` };
}

async function examineConnections(dataDir: string): Promise<Finding[]> {
  const examineOne = (connection: Connection): Promise<Finding> =>
    examine(`Connection ${connection.name}`, () => testConnection(connection));
  try {
    // The control data stays open meanwhile, since it holds their secrets.
    return await Promise.all((await inTime(readConnections(dataDir))).map(examineOne));
  } catch (error) {
    return [failure('Stored connections', error)];
  } finally {
    await inTime(closeControl()).catch(() => undefined);
  }
}

async function readConnections(dataDir: string): Promise<Connection[]> {
  try {
    await openControl(dataDir);
    return (await listDefinitions('connection')).map(({ definition }) => definition);
  } catch (error) {
    if ((error as { code?: string }).code === NO_SUCH_TABLE) return [];
    // Prisma's messages begin with a picture of the call that failed.
    throw new Error(`The control data cannot be read. ${messageOf(error).trim().split('\n').at(-1)}`, { cause: error });
  }
}

function failure(check: string, error: unknown): Finding {
  return { check, status: 'failed', detail: messageOf(error) };
}

/** The clients' own time-outs and retries are made for a running server, and can add up to minutes. */
function inTime<T>(work: Promise<T>): Promise<T> {
  return new Promise((resolve, reject) => {
    const silence = `No answer in ${limits.doctorWaitMs / 1000} s. Check the address, any firewall, and whether it needs TLS.`;
    const timer = setTimeout(() => reject(new Error(silence)), limits.doctorWaitMs);
    void work.then(resolve, reject).finally(() => clearTimeout(timer));
  });
}
