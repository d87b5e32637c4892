import { expect, test } from 'vitest';
import { openSearchSettings } from './settings';

const OPENSEARCH_URL = 'https://search.example.com';

test('with no URL there are no settings', () => {
  expect([{}, { OPENSEARCH_URL: ' ', OPENSEARCH_USERNAME: 'ann' }].map(openSearchSettings)).toEqual([
    undefined,
    undefined,
  ]);
});

test('credentials are taken out of the URLs', () => {
  expect(openSearchSettings({ OPENSEARCH_URL: 'https://ann:a,b%40c@one:9200/, https://two/search/' })).toEqual({
    nodes: ['https://one:9200', 'https://two/search'],
    prefix: 'streamgauge',
    auth: { username: 'ann', password: 'a,b@c' },
    indexFields: false,
  });
});

test('a region turns on signing', () => {
  const env = { OPENSEARCH_URL, OPENSEARCH_AWS_REGION: 'eu-west-1', STREAMGAUGE_PREFIX: 'acme-test' };
  expect(openSearchSettings(env)).toMatchObject({ aws: { region: 'eu-west-1' }, prefix: 'acme-test', auth: undefined });
});

test.each([
  [{ OPENSEARCH_URL: 'search:9200' }, 'takes addresses such as'],
  [{ OPENSEARCH_URL: 'https://one:9200,two:9200' }, 'takes addresses such as'],
  [{ OPENSEARCH_URL: 'https://ann:12/secret@search' }, 'Put a password with special characters'],
  [{ OPENSEARCH_URL: 'https://ann:secret%@search' }, 'write “%” as “%25”'],
  [{ OPENSEARCH_PASSWORD: 'secret' }, 'Set both'],
  [{ OPENSEARCH_URL: 'https://ann:secret@search', OPENSEARCH_AWS_REGION: 'eu-west-1' }, 'Keep one way'],
  [{ STREAMGAUGE_PREFIX: 'Acme.*' }, 'small letters'],
  [{ OPENSEARCH_INDEX_FIELDS: 'yes' }, 'true or false'],
  [{ OPENSEARCH_CA_FILE: `${import.meta.filename}.missing` }, 'cannot be read'],
  [{ OPENSEARCH_CA_FILE: import.meta.filename }, 'holds no certificate'],
])('%j is refused, without showing the password', (env, advice) => {
  const read = () => openSearchSettings({ OPENSEARCH_URL, ...env });
  expect(read).toThrow(advice);
  expect(read).not.toThrow('secret');
});
