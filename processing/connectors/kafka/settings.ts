import { readFileSync } from 'node:fs';
import type { KafkaConfig, SASLOptions } from 'kafkajs';
import { secretName, secretsIn, type Secret } from '@/lib/connectors/common';
import { kafkaConnection, type KafkaConnection } from '@/lib/connectors/kafka';
import { reveal } from '@/lib/control/secrets';
import { parseWith } from '@/lib/definitions/issues';
import { Problem, messageOf } from '@/lib/problem';
import { prefixOf } from '../../prefix';
import { tokenProvider } from './oauth';

interface RegistrySettings {
  url: string;
  username?: string;
  /** Read for each request, since a stored secret may change. */
  currentPassword(): Promise<string>;
}

export interface KafkaSettings extends Pick<KafkaConfig, 'ssl' | 'sasl'> {
  /** How messages name it. */
  label: string;
  brokers: string[];
  /** Starts the names of our groups, and on our own cluster those of our topics. */
  prefix: string;
  /** Our own cluster, where topics are made on first use. On another's, they must exist. */
  isOwn: boolean;
  compression: KafkaConnection['compression'];
  schemaRegistry?: RegistrySettings;
  /** The same, with its secrets read afresh. */
  renewed?(): Promise<KafkaSettings>;
}

type Environment = Record<string, string | undefined>;

/** Our own cluster, from variables. They are checked as a connection, so both take the same choices. */
export function kafkaSettings(env: Environment): KafkaSettings | undefined {
  if (!env.KAFKA_BROKERS) return undefined;
  const secret = (name: string): Secret | undefined => (env[name] ? { secret: name } : undefined);
  const files = Object.fromEntries(
    ['KAFKA_CA_FILE', 'KAFKA_CERT_FILE', 'KAFKA_KEY_FILE'].flatMap((name) =>
      env[name] ? [[name, readPem(name, env[name])]] : [],
    ),
  );
  const tls = { ca: secret('KAFKA_CA_FILE'), cert: secret('KAFKA_CERT_FILE'), key: secret('KAFKA_KEY_FILE') };
  const mechanism = env.KAFKA_SASL_MECHANISM?.toLowerCase();
  const login =
    mechanism === 'oauthbearer'
      ? {
          token: secret('KAFKA_TOKEN'),
          tokenUrl: env.KAFKA_TOKEN_URL,
          clientId: env.KAFKA_USERNAME,
          clientSecret: secret('KAFKA_PASSWORD'),
          scope: env.KAFKA_SCOPE,
        }
      : { username: env.KAFKA_USERNAME, password: secret('KAFKA_PASSWORD') };
  try {
    const connection = parseWith(kafkaConnection, {
      ...{ kind: 'connection', name: 'own', type: 'kafka', compression: 'lz4' },
      brokers: env.KAFKA_BROKERS.split(',').map((broker) => broker.trim()),
      tls: Object.keys(files).length > 0 ? tls : env.KAFKA_TLS === 'true',
      sasl: mechanism ? { mechanism, ...login } : undefined,
    });
    const values = { ...env, ...files };
    const settings = settingsWith(connection, (given) => values[secretName(given)], env);
    return { ...settings, label: 'Kafka', isOwn: true };
  } catch (error) {
    throw new Problem(400, `The KAFKA_ variables are wrong. ${messageOf(error)}`);
  }
}

function readPem(name: string, path: string): string {
  try {
    return readFileSync(path, 'utf8');
  } catch (error) {
    throw new Problem(400, `${name} cannot be read: ${messageOf(error)}`);
  }
}

export async function settingsOfConnection(connection: KafkaConnection): Promise<KafkaSettings> {
  const values = new Map<Secret, string>();
  for (const given of secretsIn(connection)) values.set(given, await reveal(given));
  const settings = settingsWith(connection, (given) => values.get(given), process.env);
  return { ...settings, renewed: () => settingsOfConnection(connection) };
}

function settingsWith(
  { name, brokers, tls, sasl, compression, schemaRegistry }: KafkaConnection,
  valueOf: (secret: Secret) => string | undefined,
  env: Environment,
): KafkaSettings {
  const text = (value?: Secret | string): string | undefined => (typeof value === 'object' ? valueOf(value) : value);
  const login: SASLOptions | undefined =
    sasl?.mechanism === 'oauthbearer'
      ? {
          mechanism: sasl.mechanism,
          oauthBearerProvider: tokenProvider({
            ...sasl,
            token: text(sasl.token),
            clientSecret: text(sasl.clientSecret),
          }),
        }
      : sasl && ({ ...sasl, password: text(sasl.password) } as SASLOptions);
  return {
    label: `Kafka (connection “${name}”)`,
    brokers,
    prefix: prefixOf(env),
    isOwn: false,
    compression,
    ssl: typeof tls === 'object' ? { ca: text(tls.ca), cert: text(tls.cert), key: text(tls.key) } : tls,
    sasl: login,
    schemaRegistry: schemaRegistry && {
      ...schemaRegistry,
      currentPassword: async () => (schemaRegistry.password ? reveal(schemaRegistry.password) : ''),
    },
  };
}
