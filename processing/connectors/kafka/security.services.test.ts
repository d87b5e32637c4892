import { once } from 'node:events';
import { readFileSync } from 'node:fs';
import { createServer } from 'node:http';
import { text } from 'node:stream/consumers';
import { expect, onTestFinished, test } from 'vitest';
import { storeSecret } from '@/lib/control/secrets';
import { freshControl } from '@/lib/control/testing/database';
import { loadDefinitions } from '@/lib/definitions/load';
import { kafkaDetails } from '@/scripts/services/index.mjs';
import { describeOnKafka, startWorker } from '../../testing/service';
import { checkKafka } from './check';
import { kafkaSettings } from './settings';
import { connection, readingApp, theirTopic } from './testing/theirs';

test('a secret written into a connection is refused, and not repeated in the error', () => {
  const load = () =>
    loadDefinitions(connection("brokers: ['a:1']\nsasl: { mechanism: plain, username: u, password: hunter2 }"));
  expect(load).toThrow(/^line 5, sasl.password: A secret is not written in a definition\. Store it under Settings/);
});

describeOnKafka('secured listeners', () => {
  const control = freshControl();
  const login = (mechanism) =>
    `sasl: { mechanism: ${mechanism}, username: ${kafkaDetails().username}, password: { env: PASSWORD } }`;
  const trust = 'tls: { ca: { env: CA } }';

  async function readsThrough(listener, settings) {
    const { listeners, caFile, client, password, oauthToken } = kafkaDetails();
    const [CA, CERT, KEY] = [caFile, client.certFile, client.keyFile].map((file) => readFileSync(file, 'utf8'));
    const { topic, send } = await theirTopic();
    await send({ value: '{"n":1}' });
    const worker = await startWorker(control, { CA, CERT, KEY, PASSWORD: password, TOKEN: oauthToken });
    await worker.apply(connection(`brokers: ['${listeners[listener]}']\n${settings}`) + readingApp(topic));
    return (await worker.caughtUp('in')).processed;
  }

  test.each([
    ['TLS', 'tls', () => trust],
    ['mutual TLS', 'mutualTls', () => 'tls: { ca: { env: CA }, cert: { env: CERT }, key: { env: KEY } }'],
    ...['plain', 'scram-sha-256', 'scram-sha-512'].map((mechanism) => [
      mechanism,
      'sasl',
      () => `${trust}\n${login(mechanism)}`,
    ]),
    ['a fixed token', 'sasl', () => `${trust}\nsasl: { mechanism: oauthbearer, token: { env: TOKEN } }`],
  ])('a connection reads with %s', async (_, listener, settings) => {
    expect(await readsThrough(listener, settings())).toBe(1);
  });

  test('a stored password that is added, and then put right, needs no restart', async () => {
    const { listeners, caFile, username, password } = kafkaDetails();
    const { topic, send } = await theirTopic();
    await send({ value: '{"n":1}' });
    const worker = await startWorker(control, { CA: readFileSync(caFile, 'utf8') });
    const sasl = `sasl: { mechanism: plain, username: ${username}, password: { secret: kafka } }`;
    await worker.apply(connection(`brokers: ['${listeners.sasl}']\n${trust}\n${sasl}`) + readingApp(topic));
    const trouble = () => expect.poll(() => worker.calls.appStatus('in').then(({ error }) => error, String));

    await trouble().toContain('There is no secret “kafka”');
    await storeSecret('kafka', 'wrong', { name: 'Ada' });
    await trouble().toMatch(/SASL|authentication/i);
    await storeSecret('kafka', password, { name: 'Ada' });
    expect((await worker.caughtUp('in')).processed).toBe(1);
  });

  test('a connection gets its token with the client credentials grant', async () => {
    const requests = new Set();
    const issuer = createServer(async (request, response) => {
      requests.add(`${atob(request.headers.authorization.slice(6))} ${await text(request)}`);
      response.end(JSON.stringify({ access_token: kafkaDetails().oauthToken, expires_in: 3600 }));
    }).listen(0, '127.0.0.1');
    await once(issuer, 'listening');
    onTestFinished(() => issuer.close().closeAllConnections());
    const sasl = `sasl: { mechanism: oauthbearer, tokenUrl: 'http://127.0.0.1:${issuer.address().port}/token', clientId: app, clientSecret: { env: PASSWORD }, scope: kafka }`;
    expect(await readsThrough('sasl', `${trust}\n${sasl}`)).toBe(1);
    expect([...requests]).toEqual([
      `app:${encodeURIComponent(kafkaDetails().password)} grant_type=client_credentials&scope=kafka`,
    ]);
  });

  test('our own cluster takes the same settings from variables, and a check says what is wrong', async () => {
    const { listeners, caFile, username, password } = kafkaDetails();
    const right = {
      KAFKA_BROKERS: listeners.sasl,
      KAFKA_CA_FILE: caFile,
      KAFKA_SASL_MECHANISM: 'SCRAM-SHA-512',
      KAFKA_USERNAME: username,
      KAFKA_PASSWORD: password,
    };
    const check = (env) => checkKafka(kafkaSettings(env));
    expect(await check(right)).toMatch(/^Brokers: 1\./);
    await Promise.all([
      expect(check({ ...right, KAFKA_PASSWORD: 'wrong' })).rejects.toThrow('refused the sign-in'),
      expect(check({ KAFKA_BROKERS: listeners.tls, KAFKA_TLS: 'true' })).rejects.toThrow('certificate is not trusted'),
      expect(check({ KAFKA_BROKERS: listeners.tls })).rejects.toThrow('needs TLS'),
    ]);
  });
});
