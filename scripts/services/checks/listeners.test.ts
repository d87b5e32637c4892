import { readFileSync } from 'node:fs';
import type { KafkaConfig, SASLOptions } from 'kafkajs';
import { describe, expect, test } from 'vitest';
import { kafkaDetails, serviceInfo } from '../index.mjs';
import type { KafkaDetails, KeyPair } from '../types';
import { client } from './kafka-client';

const tls = (pair?: KeyPair, caFile = kafkaDetails().caFile) => ({
  ca: readFileSync(caFile),
  ...(pair && { cert: readFileSync(pair.certFile), key: readFileSync(pair.keyFile) }),
});

async function connect(listener: keyof KafkaDetails['listeners'], config: Partial<KafkaConfig>) {
  const address = kafkaDetails().listeners[listener];
  const admin = client({ brokers: [address], connectionTimeout: 5000, retry: { retries: 0 }, ...config }).admin();
  try {
    await admin.connect();
    const { brokers } = await admin.describeCluster();
    expect(brokers.map(({ host, port }) => `${host}:${port}`)).toEqual([address]);
  } finally {
    await admin.disconnect();
  }
}

describe.skipIf(!serviceInfo('kafka'))('the secured listeners', () => {
  test('TLS needs the right CA', async () => {
    await connect('tls', { ssl: tls() });
    await expect(connect('tls', { ssl: tls(undefined, kafkaDetails().stranger.certFile) })).rejects.toThrow(
      /certificate/,
    );
  });

  test('mutual TLS needs a certificate from the CA', async () => {
    await connect('mutualTls', { ssl: tls(kafkaDetails().client) });
    await expect(connect('mutualTls', { ssl: tls() })).rejects.toThrow(/connection/i);
    await expect(connect('mutualTls', { ssl: tls(kafkaDetails().stranger) })).rejects.toThrow(/connection/i);
  });

  test.each(['plain', 'scram-sha-256', 'scram-sha-512'])('SASL %s needs the password', async (mechanism) => {
    const { username, password } = kafkaDetails();
    const login = (password: string) =>
      connect('sasl', { ssl: tls(), sasl: { mechanism, username, password } as SASLOptions });
    await login(password);
    await expect(login('wrong')).rejects.toThrow(/authentication failed/i);
  });

  test('SASL oauthbearer needs a token', async () => {
    const login = (value: string) =>
      connect('sasl', { ssl: tls(), sasl: { mechanism: 'oauthbearer', oauthBearerProvider: async () => ({ value }) } });
    await login(kafkaDetails().oauthToken);
    await expect(login('wrong')).rejects.toThrow();
  });
});
