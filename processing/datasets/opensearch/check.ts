import { AT_ONCE, Cluster } from './cluster';
import { Refusal } from './failures';
import type { OpenSearchSettings } from './settings';
import { counted } from '@/lib/counted';

interface About {
  version?: { distribution?: string; number?: string };
}

interface Health {
  status: string;
  number_of_nodes: number;
}

/** A line about a cluster that is fit for use. Otherwise it throws, saying what to change. It writes nothing. */
export async function checkOpenSearch(settings: OpenSearchSettings): Promise<string> {
  // Together, a node that works would hide one that does not.
  const lines = await Promise.all(settings.nodes.map((node) => checkNode({ ...settings, nodes: [node] })));
  return lines[0];
}

async function checkNode(settings: OpenSearchSettings): Promise<string> {
  const cluster = new Cluster(settings);
  try {
    const version = await checkVersion(cluster);
    await cluster.send({ method: 'GET', path: `/${settings.prefix}.*/_alias` }, AT_ONCE);
    const health = await cluster.send<Health>(
      { method: 'GET', path: `/_cluster/health/${settings.prefix}.*` },
      AT_ONCE,
    );
    if (health.status === 'red') {
      throw new Error('Some of Streamgauge’s shards are on no node. GET _cluster/allocation/explain tells why.');
    }
    const nodes = health.number_of_nodes;
    return `OpenSearch ${version}, ${counted(nodes, 'node')}`;
  } finally {
    await cluster.close();
  }
}

export async function checkVersion(cluster: Cluster): Promise<string> {
  const about = await cluster.send<About>({ method: 'GET', path: '/' }, AT_ONCE).catch((error: unknown) => {
    if (!(error instanceof Refusal)) throw error;
  });
  const { distribution, number = '' } = about?.version ?? {};
  if (distribution !== 'opensearch') {
    throw new Error(
      `${cluster.settings.nodes.join(', ')} answers, but not as OpenSearch. Give OPENSEARCH_URL the address of its REST API, often on port 9200.`,
    );
  }
  const [major, minor] = number.split('.').map(Number);
  if (major < 2 || (major === 2 && minor < 19)) {
    throw new Error(`This is OpenSearch ${number}, and Streamgauge needs 2.19 or later. Upgrade it.`);
  }
  return number;
}
