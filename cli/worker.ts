import { Problem } from '@/lib/problem';

export async function worker(_options: { data: string }): Promise<void> {
  throw new Problem(
    400,
    'A worker alone needs KAFKA_BROKERS, OPENSEARCH_URL and DATABASE_URL. On the built-in parts, `streamgauge start` runs its own.',
  );
}
