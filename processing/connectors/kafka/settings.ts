import { readFileSync } from 'node:fs';
import type { KafkaConfig, SASLOptions } from 'kafkajs';
import type { Secret } from '@/lib/connectors/common';
import { kafkaConnection, type KafkaConnection } from '@/lib/connectors/kafka';
import { parseWith } from '@/lib/definitions/issues';
import { Problem, messageOf } from '@/lib/problem';
import { prefixOf } from '../../prefix';
import { tokenProvider } from './oauth';

export interface KafkaSettings extends Pick<KafkaConfig, 'ssl' | 'sasl'> {
  /** How messages name it. */
  label: string;
  brokers: string[];
  /** Starts the names of our groups, and on our own cluster those of our topics. */
  prefix: string;
  /** Our own cluster, where topics are made on first use. On another's, they must exist. */
  isOwn: boolean;
  compression: KafkaConnection['compression'];
  schemaRegistry?: { url: string; username?: string; password?: string };
}

type Environment = Record<string, string | undefined>;

/** Our own cluster, from variables. They are checked as a connection, so both take the same choices. */
export function kafkaSettings(env: Environment): KafkaSettings | undefined {
  if (!env.KAFKA_BROKERS) return undefined;
  const secret = (name: string): Secret | undefined => (env[name] ? { env: name } : undefined);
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
    return { ...settingsOfConnection(connection, { ...env, ...files }), label: 'Kafka', isOwn: true };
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

export function settingsOfConnection(connection: KafkaConnection, env: Environment = process.env): KafkaSettings {
  const { name, brokers, tls, sasl, compression, schemaRegistry } = connection;
  function reveal(value: Secret | string | undefined): string | undefined {
    if (typeof value !== 'object') return value;
    if (!env[value.env])
      throw new Problem(400, `Connection “${name}” needs the environment variable ${value.env}, which is not set.`);
    return env[value.env];
  }
  const login: SASLOptions | undefined =
    sasl?.mechanism === 'oauthbearer'
      ? {
          mechanism: sasl.mechanism,
          oauthBearerProvider: tokenProvider({
            ...sasl,
            token: reveal(sasl.token),
            clientSecret: reveal(sasl.clientSecret),
          }),
        }
      : sasl && ({ ...sasl, password: reveal(sasl.password) } as SASLOptions);
  return {
    label: `Kafka (connection “${name}”)`,
    brokers,
    prefix: prefixOf(env),
    isOwn: false,
    compression,
    ssl: typeof tls === 'object' ? { ca: reveal(tls.ca), cert: reveal(tls.cert), key: reveal(tls.key) } : tls,
    sasl: login,
    schemaRegistry: schemaRegistry && { ...schemaRegistry, password: reveal(schemaRegistry.password) },
  };
}
