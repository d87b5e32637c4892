import type { Cluster } from './cluster';
import { Layout, type Properties } from './layout';

export interface Index {
  name: string;
  shards: number;
  layout: Layout;
}

type Reply = Record<
  string,
  { mappings: { properties: Properties }; settings: { index: { number_of_shards: string } } }
>;

/** The index behind a name or an alias, as it is now. */
export async function describeIndex(cluster: Cluster, nameOrAlias: string): Promise<Index> {
  const reply = await cluster.send<Reply>({ method: 'GET', path: `/${nameOrAlias}` });
  const [[name, { mappings, settings }]] = Object.entries(reply);
  return { name, shards: Number(settings.index.number_of_shards), layout: new Layout(mappings.properties) };
}
