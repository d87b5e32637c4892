import type { KafkaConnection } from '@/lib/connectors/kafka';
import { checkKafka } from './check';
import { settingsOfConnection } from './settings';

export async function testConnection(connection: KafkaConnection): Promise<string> {
  return checkKafka(await settingsOfConnection(connection));
}
