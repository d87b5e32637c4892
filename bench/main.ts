import { failover } from './failover';
import { following } from './following';
import { ingest } from './ingest';
import { wall } from './wall';

const BENCHMARKS: Record<string, () => Promise<void>> = { ingest, following, failover, wall };

const chosen = process.argv.slice(2);
for (const name of chosen.length > 0 ? chosen : ['ingest']) {
  if (!Object.hasOwn(BENCHMARKS, name)) throw new Error(`Choose from: ${Object.keys(BENCHMARKS).join(', ')}.`);
  await BENCHMARKS[name]();
}
