import { gzipSync } from 'node:zlib';
import { expect, test } from 'vitest';
import { httpConnection } from '@/lib/connectors/http';
import { watsonxConnection } from '@/lib/connectors/watsonx';
import { storeSecret } from '@/lib/control/secrets';
import { freshControl } from '@/lib/control/testing/database';
import { limits } from '@/lib/limits';
import { Refused } from '../connector';
import { testConnection } from '../list';
import { callWatsonx } from '../watsonx/connection';
import { serveWatsonx } from '../watsonx/testing/stand-in';
import { clientOf } from './connection';
import { serve } from './testing/server';

freshControl();

const KEY = 'open/sesame+0123456789';
const key = { secret: 'key' };
const store = (value = KEY) => storeSecret('key', value, { name: 'Ada' });
const connection = (url, more = {}) =>
  httpConnection.parse({ kind: 'connection', name: 'crm', type: 'http', url, retries: 0, ...more });
const client = (url, more?) => clientOf(connection(url, more));
const failure = (work) => work.then(expect.unreachable, (error) => error);

test.each([
  [{ type: 'bearer', token: key }, ({ headers }) => headers.authorization.slice(7)],
  [{ type: 'basic', username: 'ada', password: key }, ({ headers }) => atob(headers.authorization.slice(6)).slice(4)],
  [{ type: 'header', name: 'X-Key', value: key }, ({ headers }) => headers['x-key']],
  [{ type: 'query', name: 'key', value: key }, ({ query }) => query.key],
])('signs in by %j, with the secret as it is now, and never repeats it', async (auth, keyOf) => {
  const echo = await serve((call) => ({ status: call.path === '/bad' ? 403 : 200, json: [keyOf(call), call.url] }));
  const crm = client(echo.url, { auth });
  await store('an old one');
  await crm.call({});
  await store();
  const { body } = await crm.call({ path: '?key=mine', headers: { 'x-key': 'mine' } });
  const { message } = await failure(crm.call({ path: 'bad' }));

  expect(echo.calls.map(keyOf)).toEqual(['an old one', KEY, KEY]);
  expect(message).toContain('Connection “crm” answered 403 Forbidden: ["[secret]"');
  expect(body + message).not.toContain('sesame');
});

test('an address that is a secret, or a key that no header can hold, is in no error', async () => {
  const echo = await serve(({ url }) => ({ status: 404, text: `Cannot GET ${url}` }));
  await store(`${echo.url}/hooks/sesame-1234?sig=sesame-5678`);
  const errors = [await failure(client(key).call({}))];
  expect(echo.calls[0].url).toBe('/hooks/sesame-1234?sig=sesame-5678');
  await store('sesame\nsesame');
  errors.push(await failure(client(key).call({})));
  errors.push(await failure(client(echo.url, { auth: { type: 'bearer', token: key } }).call({})));

  expect(errors.map(({ message }) => message)).toEqual([
    'Connection “crm” answered 404 Not Found: Cannot GET /hooks/[secret]?sig=[secret]',
    expect.stringContaining('its secret holds none'),
    'Connection “crm” cannot be reached: the call could not be made.',
  ]);
  expect(errors.map(({ cause }) => cause)).toEqual([undefined, undefined, undefined]);
});

test('an OAuth token is shared, and renewed when it is refused or its secret changes', async () => {
  const issuer = await serve((_, number) => ({ json: { access_token: `t${number}`, expires_in: '3600' } }));
  let revoked = '';
  const api = await serve(({ headers }) => ({ status: headers.authorization === revoked ? 401 : 200 }));
  const crm = client(api.url, { auth: { type: 'oauth', tokenUrl: issuer.url, clientId: 'a b', clientSecret: key } });
  const three = () => Promise.all([crm.call({}), crm.call({}), crm.call({})]);
  await store('s:1');
  await three();
  revoked = 'Bearer t1';
  await three();
  await store('s2');
  await three();

  expect(issuer.calls.map(({ headers }) => atob(headers.authorization.slice(6)))).toEqual([
    'a%20b:s%3A1',
    'a%20b:s%3A1',
    'a%20b:s2',
  ]);
  expect(api.calls.at(-1).headers.authorization).toBe('Bearer t3');
});

test('calls go only under the connection’s address, redirects included', async () => {
  const other = await serve();
  const api = await serve(
    ({ query }) => query.to && { status: Number(query.status ?? 302), headers: { location: query.to } },
  );
  const crm = client(`${api.url}/v1/`);
  const via = (to) => `go?to=${encodeURIComponent(to)}`;

  await crm.call({ path: via('/v1/moved') });
  expect(api.calls.at(-1).path).toBe('/v1/moved');
  const outside = [
    other.url,
    `${other.url.slice(5)}/v1/x`,
    '/v10',
    '/v1/../admin',
    '/v1/..%2Fadmin',
    '/v1/%2e%2e/admin',
  ];
  for (const path of [...outside.map(via), '../admin', '..\\admin'])
    await expect(crm.call({ path })).rejects.toThrow('outside its own address');
  await crm.call({ path: other.url });
  expect(other.calls).toEqual([]);
  expect(api.calls.filter(({ path }) => !path.startsWith('/v1/'))).toEqual([]);

  await expect(crm.call({ path: via('#again') })).rejects.toThrow('302');
  await expect(crm.call({ method: 'POST', body: [1], path: via('sign-in') })).rejects.toThrow('302');
  await crm.call({ method: 'POST', body: [1], path: `${via('moved')}&status=308` });
  expect(api.calls.at(-1)).toMatchObject({ method: 'POST', path: '/v1/moved', json: [1] });
});

test('a reply is bounded in size, however well it packs, and in time', async () => {
  const packed = gzipSync(Buffer.alloc(limits.httpReplyBytesMax + 1));
  const api = await serve(({ path }) =>
    path === '/large' ? { text: packed, headers: { 'content-encoding': 'gzip' } } : new Promise(() => undefined),
  );
  expect(await failure(client(api.url, { timeout: '1m' }).call({ path: 'large' }))).toBeInstanceOf(Refused);
  await expect(client(api.url, { timeout: '1s' }).call({})).rejects.toThrow('did not answer in 1 s');
});

test('Retry-After holds back every user of the connection', async () => {
  const later = new Date(Date.now() + 600_000).toUTCString();
  const replies = [
    { status: 429, headers: { 'retry-after': '1' } },
    {},
    { status: 503, headers: { 'retry-after': later } },
  ];
  const api = await serve((_, number) => replies[number - 1]);
  await client(api.url, { retries: 2 }).call({});
  expect(api.calls[1].time).toBeGreaterThanOrEqual(api.calls[0].time + 1000);

  for (const path of ['one', 'another'])
    await expect(client(api.url, { retries: 2 }).call({ path })).rejects.toThrow(
      `asked for no calls until ${new Date(later).toISOString()}`,
    );
  expect(api.calls).toHaveLength(3);
});

test('concurrency and rate are shared too', async () => {
  const gates = [];
  const api = await serve(() => new Promise((open) => gates.push(open)));
  const stop = new AbortController();
  const call = () => client(api.url, { concurrency: 2, rate: '3/h', timeout: '1m' }).call({}, { signal: stop.signal });
  const outcomes = Promise.allSettled([call(), call(), call(), call()]);
  for (const count of [2, 3]) {
    await expect.poll(() => gates.length).toBe(count);
    gates.forEach((open) => open());
  }
  // A call on another connection is a round trip in which a fourth could have left.
  await client((await serve()).url).call({});
  stop.abort();
  expect((await outcomes)[3].status).toBe('rejected');
  expect(api.calls).toHaveLength(3);
});

test('the test changes nothing, and says what it proved', async () => {
  const api = await serve(({ path, headers }) => ({
    status: headers.authorization !== `Bearer ${KEY}` ? 401 : path === '/me' ? 200 : 404,
  }));
  const auth = { type: 'bearer', token: key };
  await store('wrong!');
  await expect(testConnection(connection(api.url, { auth }))).rejects.toThrow('401');
  await expect(testConnection(connection(api.url, { signingSecret: key }))).rejects.toThrow('whsec_ and then Base64');
  await store();
  expect(await testConnection(connection(api.url, { auth }))).toContain('Set a testPath');
  expect(await testConnection(connection(api.url, { auth, testPath: '/me' }))).toBe('GET /me answered 200.');
  expect(api.calls.map(({ method }) => method)).toEqual(['HEAD', 'HEAD', 'GET']);
  api.stop();
  await expect(testConnection(connection(api.url))).rejects.toThrow('cannot be reached');
});

test('watsonx exchanges its key for a token, and renews that', async () => {
  const ibm = await serveWatsonx(KEY, ({ json }) => ({ json }));
  const { url, iamUrl, state } = ibm;
  const watsonx = watsonxConnection.parse({
    ...{ kind: 'connection', name: 'ibm', type: 'watsonx' },
    ...{ url, iamUrl, apiKey: key, projectId: 'p1' },
  });
  const chat = () => callWatsonx(watsonx, '/ml/v1/text/chat', { model_id: 'm' });
  await store('wrong');
  await expect(testConnection(watsonx)).rejects.toThrow('Provided API key could not be found');
  await store();
  expect(await testConnection(watsonx)).toContain('The key is accepted');
  expect(await chat()).toEqual({ model_id: 'm', project_id: 'p1' });
  expect(state.issued).toBe(1);

  state.tokens.clear();
  state.lifeSeconds = 0;
  await chat();
  expect(state.issued).toBe(2);
  await chat();
  expect(state.issued).toBe(3);
});
