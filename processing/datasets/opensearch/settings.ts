import { readFileSync } from 'node:fs';
import type { AwsSigv4SignerOptions } from '@opensearch-project/opensearch/aws-v3';
import { prefixOf } from '@/processing/prefix';
import { Problem, messageOf } from '@/lib/problem';

export interface OpenSearchSettings {
  /** With no credentials in them, so they are safe to show. */
  nodes: string[];
  /** Starts the name of every index and alias. */
  prefix: string;
  auth?: { username: string; password: string };
  /** The certificates of a private authority, as PEM. */
  ca?: string;
  /** Signs requests with SigV4. By default the credentials are found as AWS's own tools find them. */
  aws?: Pick<AwsSigv4SignerOptions, 'region' | 'getCredentials'>;
  /** Gives new fields a search index, which speeds up look-ups of a few rows and slows writing. */
  indexFields?: boolean;
}

type Environment = Record<string, string | undefined>;

export function openSearchSettings(env: Environment): OpenSearchSettings | undefined {
  const urls = (env.OPENSEARCH_URL ?? '').split(/\s*,\s*(?=https?:\/\/)/).filter((text) => text.trim() !== '');
  if (urls.length === 0) return undefined;
  const nodes = urls.map(nodeUrl);
  const prefix = prefixOf(env);
  const auth = authOf(env, nodes);
  const region = env.OPENSEARCH_AWS_REGION;
  if (auth && region) refuse('OpenSearch has both a user name and OPENSEARCH_AWS_REGION. Keep one way of signing in.');
  const indexFields = env.OPENSEARCH_INDEX_FIELDS || 'false';
  if (indexFields !== 'true' && indexFields !== 'false') refuse('OPENSEARCH_INDEX_FIELDS is either true or false.');
  return {
    nodes: [...new Set(nodes.map(({ origin, pathname }) => origin + pathname.replace(/\/$/, '')))],
    prefix,
    auth,
    ca: env.OPENSEARCH_CA_FILE ? readAuthority(env.OPENSEARCH_CA_FILE) : undefined,
    aws: region ? { region } : undefined,
    indexFields: indexFields === 'true',
  };
}

function refuse(message: string): never {
  throw new Problem(400, message);
}

/** The text is never quoted, since it may hold a password. */
function nodeUrl(text: string): URL {
  const url = URL.canParse(text) ? new URL(text) : undefined;
  if (url && /^https?:$/.test(url.protocol) && !url.hash && !url.search && !/[@,]/.test(url.pathname)) return url;
  return refuse(
    'OPENSEARCH_URL takes addresses such as https://search.example.com:9200, with commas between them. Put a password with special characters in OPENSEARCH_PASSWORD.',
  );
}

function authOf(env: Environment, nodes: URL[]): OpenSearchSettings['auth'] {
  const inUrl = nodes.find(({ username }) => username !== '');
  const username = env.OPENSEARCH_USERNAME || decoded(inUrl?.username);
  const password = env.OPENSEARCH_PASSWORD || decoded(inUrl?.password);
  if (!username && !password) return undefined;
  if (!username || !password) refuse('OPENSEARCH_USERNAME and OPENSEARCH_PASSWORD go together. Set both.');
  return { username, password };
}

function decoded(part = ''): string {
  try {
    return decodeURIComponent(part);
  } catch {
    return refuse('In OPENSEARCH_URL, write “%” as “%25”, or put the password in OPENSEARCH_PASSWORD.');
  }
}

function readAuthority(path: string): string {
  let text: string;
  try {
    text = readFileSync(path, 'utf8');
  } catch (error) {
    refuse(`OPENSEARCH_CA_FILE cannot be read: ${messageOf(error)}`);
  }
  return text.includes('-----BEGIN CERTIFICATE-----')
    ? text
    : refuse(`OPENSEARCH_CA_FILE (${path}) holds no certificate in PEM form.`);
}
