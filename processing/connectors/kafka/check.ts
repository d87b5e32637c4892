import { messageOf } from '@/lib/problem';
import { KafkaClient, anyBroker } from './client';
import type { KafkaSettings } from './settings';

const ADVICE: [RegExp, string][] = [
  [/ECONNREFUSED/, 'Nothing listens there. Check the host and port, and that the broker is running.'],
  [
    /ENOTFOUND|EAI_AGAIN/,
    'The host name is unknown here. If it is not one that you gave, the broker’s advertised.listeners is wrong.',
  ],
  [
    /self.signed|unable to (verify|get)|altnames/i,
    'The broker’s certificate is not trusted. Give the certificate of its authority.',
  ],
  [
    /certificate required|bad certificate|certificate unknown/i,
    'The broker wants a client certificate that it trusts.',
  ],
  [/SASL|authentication/i, 'The broker refused the sign-in. Check the mechanism, the user name and the password.'],
  [/timeout|timed out/i, 'It did not answer. Check firewalls, and whether this listener needs TLS.'],
  [
    /closed|ECONNRESET|socket disconnected/i,
    'It hung up. Check whether this listener needs TLS or SASL, or must not have them.',
  ],
];

/** Says what was found, or throws what is wrong and what to change. */
export async function checkKafka(settings: KafkaSettings): Promise<string> {
  const client = new KafkaClient(settings);
  try {
    const found = await client.use(async (cluster) => {
      // Each broker is reached at the address that it advertises, which is where a set-up is most often wrong.
      const nodes = await Promise.all(cluster.getNodeIds().map((node) => cluster.findBroker({ nodeId: String(node) })));
      const { topicMetadata } = await (await anyBroker(cluster)).metadata([]);
      return `Brokers: ${nodes.length}. Topics: ${topicMetadata.length}.`;
    });
    if (settings.schemaRegistry)
      await new (await import('./registry')).Registry(settings.schemaRegistry).get('subjects');
    return found;
  } catch (error) {
    const advice = ADVICE.find(([sign]) => sign.test(messageOf(error)))?.[1] ?? '';
    throw new Error(`${messageOf(error)} ${advice}`.trim(), { cause: error });
  } finally {
    await client.close();
  }
}
