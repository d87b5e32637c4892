import { createHash, createHmac } from 'node:crypto';
import { mkdtemp, readFile, rm } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { inspect } from 'node:util';
import { afterAll, beforeAll, describe, expect, test } from 'vitest';
import { makeCertificates } from '@/scripts/services/kafka/certificates.mjs';
import { startGateway } from '../testing/gateway';
import { fill, lacksOpenSearch, openSearchPlace } from '../testing/stores';
import { OpenSearchStore, checkOpenSearch, openSearchSettings } from '.';

const PASSWORD = 'p@ss:w/örd%';
const KEYS = { accessKeyId: 'AKIDEXAMPLE', secretAccessKey: 'not-a-real-key', sessionToken: 'token' };

const sha256 = (text) => createHash('sha256').update(text).digest('hex');
const hmac = (key, text) => createHmac('sha256', key).update(text).digest();
const escape = (text) =>
  encodeURIComponent(text).replace(/[!'()*]/g, (c) => `%${c.charCodeAt(0).toString(16).toUpperCase()}`);

/** Checks a request as Signature Version 4 lays down, with none of the client's code. */
function isSigned({ method, url, headers, body }) {
  const [, scope, names, signature] =
    /Credential=AKIDEXAMPLE\/(\S+), SignedHeaders=(\S+), Signature=(\w+)/.exec(headers.authorization) ?? [];
  if (!scope?.endsWith('/eu-west-1/es/aws4_request') || headers['x-amz-security-token'] !== KEYS.sessionToken)
    return false;
  const [path, search] = url.split('?');
  const canonical = [
    method,
    path.split('/').map(escape).join('/'),
    [...new URLSearchParams(search)]
      .map((pair) => pair.map(escape).join('='))
      .sort()
      .join('&'),
    names
      .split(';')
      .map((name) => `${name}:${headers[name]}\n`)
      .join(''),
    names,
    sha256(body),
  ].join('\n');
  const key = scope.split('/').reduce(hmac, `AWS4${KEYS.secretAccessKey}`);
  return (
    signature ===
    hmac(key, ['AWS4-HMAC-SHA256', headers['x-amz-date'], scope, sha256(canonical)].join('\n')).toString('hex')
  );
}

// The test server has no security plug-in, so a proxy in front of it does the TLS and checks the credentials.
describe.skipIf(lacksOpenSearch())('a secured OpenSearch', () => {
  let folder, certificates, gateway, place;

  beforeAll(async () => {
    folder = await mkdtemp(join(tmpdir(), 'streamgauge-certificates-'));
    certificates = await makeCertificates('openssl', folder);
    const pem = await readFile(certificates.keystoreFile);
    [gateway, place] = [await startGateway({ key: pem, cert: pem }), await openSearchPlace()];
  });

  afterAll(async () => {
    gateway.close();
    await Promise.all([place.clear(), rm(folder, { recursive: true })]);
  });

  const settings = (env = {}) =>
    openSearchSettings({
      OPENSEARCH_URL: gateway.url,
      OPENSEARCH_CA_FILE: certificates.caFile,
      STREAMGAUGE_PREFIX: place.prefix,
      ...env,
    });
  const signingWith = (keys) => ({ ...settings(), aws: { region: 'eu-west-1', getCredentials: async () => keys } });
  const admit = (isAllowed, status) =>
    (gateway.handle = (request, pass) => (isAllowed(request) ? pass() : { status, body: {} }));
  const needPassword = () =>
    admit(
      ({ headers }) => headers.authorization === `Basic ${Buffer.from(`gauge:${PASSWORD}`).toString('base64')}`,
      401,
    );

  async function expectToWork(chosen) {
    expect(await checkOpenSearch(chosen)).toMatch(/^OpenSearch \d+\.\d+\.\S+, 1 node$/);
    const store = await OpenSearchStore.open(chosen);
    const ask = await fill(store, [{ v: 'é' }], `Set${Date.now()}`);
    expect((await ask({ by: ['v'] })).rows).toEqual([{ v: 'é' }]);
    await store.ping();
    await store.close();
  }

  test('takes a password from the variables or the URL, under a private CA', async () => {
    needPassword();
    await expectToWork(settings({ OPENSEARCH_USERNAME: 'gauge', OPENSEARCH_PASSWORD: PASSWORD }));
    await expectToWork(
      settings({ OPENSEARCH_URL: gateway.url.replace('//', `//gauge:${encodeURIComponent(PASSWORD)}@`) }),
    );
  });

  test('takes requests signed for AWS', async () => {
    admit(isSigned, 403);
    await expectToWork(signingWith(KEYS));
    await expect(checkOpenSearch(signingWith({ ...KEYS, secretAccessKey: 'wrong' }))).rejects.toThrow(
      'refused the AWS signature',
    );
  });

  test('each mistake is explained, and no error holds the password', async () => {
    needPassword();
    const login = { OPENSEARCH_USERNAME: 'gauge', OPENSEARCH_PASSWORD: 'hunter2' };
    const [plain, closed] = [await startGateway(), await startGateway()];
    closed.close();
    const mistakes = [
      [{}, 'it needs credentials. Set OPENSEARCH_USERNAME'],
      [login, 'refused the user name and password'],
      [{ ...login, OPENSEARCH_CA_FILE: '' }, 'Set OPENSEARCH_CA_FILE'],
      [{ ...login, OPENSEARCH_CA_FILE: certificates.stranger.certFile }, 'Set OPENSEARCH_CA_FILE'],
      [{ OPENSEARCH_URL: gateway.url.replace('https://', 'http://gauge:hunter2@') }, 'use https://'],
      [{ ...login, OPENSEARCH_URL: plain.url.replace('http', 'https') }, 'Use http://'],
      [{ ...login, OPENSEARCH_URL: `${plain.url},${closed.url}` }, `${closed.url}: connect ECONNREFUSED`],
    ];
    for (const [env, advice] of mistakes) {
      const error = await checkOpenSearch(settings(env)).catch((thrown) => thrown);
      expect(error.message).toContain(advice);
      expect(inspect(error, { depth: null, showHidden: true })).not.toMatch(
        new RegExp(`hunter2|${btoa('gauge:hunter2')}`),
      );
    }
    plain.close();
  });

  test.each([
    [{ status: 200, body: { version: { number: '8.15.0' } } }, 'answers, but not as OpenSearch'],
    [{ status: 404, body: {} }, 'answers, but not as OpenSearch'],
    [{ status: 200, body: { version: { distribution: 'opensearch', number: '2.11.0' } } }, 'needs 2.19 or later'],
    [
      {
        status: 403,
        body: { error: { type: 'security_exception', reason: 'no permissions for [cluster:monitor/main]' } },
      },
      'no permissions for [cluster:monitor/main]. Let this user',
    ],
  ])('a server that will not do is refused: %j', async (answer, advice) => {
    gateway.handle = () => answer;
    await expect(checkOpenSearch(settings())).rejects.toThrow(advice);
    await expect(OpenSearchStore.open(settings())).rejects.toThrow(advice);
  });
});
