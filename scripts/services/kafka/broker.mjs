import { randomBytes, randomUUID } from 'node:crypto';
import { writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import kafkajs from 'kafkajs';
import { handOver, serverAccount, serverEnv } from '../account.mjs';
import { jvmOptions } from '../jvm.mjs';
import { freePort, HOST } from '../network.mjs';
import { fromMaven, javaRuntime } from '../packages.mjs';
import { runTool } from '../tool.mjs';
import { makeCertificates } from './certificates.mjs';
import { brokerProperties } from './properties.mjs';

const VERSION = '4.4.0';
const ARTIFACTS = [
  { groupId: 'org.apache.kafka', artifactId: 'kafka_2.13', version: VERSION },
  { groupId: 'org.slf4j', artifactId: 'slf4j-simple', version: '1.7.36' },
];

/** @param {string} subject */
function unsignedToken(subject) {
  const now = Math.floor(Date.now() / 1000);
  const parts = [{ alg: 'none' }, { sub: subject, iat: now, exp: now + 30 * 86_400 }];
  return parts.map((part) => `${Buffer.from(JSON.stringify(part)).toString('base64url')}.`).join('');
}

/** @param {string} address */
async function probe(address) {
  const client = new kafkajs.Kafka({ brokers: [address], logLevel: kafkajs.logLevel.NOTHING, retry: { retries: 0 } });
  const admin = client.admin();
  try {
    await admin.connect();
    // After a restart the broker answers before it leads its partitions again; this fails until it does.
    await admin.fetchTopicMetadata();
  } finally {
    await admin.disconnect();
  }
}

/** @type {import('../types.ts').Service} */
export const kafka = {
  variable: 'KAFKA_BROKERS',

  async prepare(folder, settings) {
    const { signal } = settings;
    const { prefix, java } = await javaRuntime(signal);
    const classpath = join(await fromMaven(`kafka-${VERSION}`, ARTIFACTS, { signal, transitive: true }), 'lib/*');

    const { keystoreFile, ...certificates } = await makeCertificates(join(prefix, 'bin/openssl'), folder);
    const listen = async () => `${HOST}:${await freePort()}`;
    const listeners = {
      plaintext: await listen(),
      tls: await listen(),
      mutualTls: await listen(),
      sasl: await listen(),
    };
    const [username, password] = ['streamgauge', randomUUID()];
    const details = { ...certificates, listeners, username, password };
    const config = join(folder, 'server.properties');
    await writeFile(config, brokerProperties({ ...details, keystoreFile, controllerPort: await freePort() }));
    await handOver(folder);

    const jvm = [
      java,
      ...jvmOptions(folder, 512, settings),
      '-Dorg.slf4j.simpleLogger.showDateTime=true',
      '-cp',
      classpath,
    ];
    const users = [256, 512].map((bits) => `--add-scram=SCRAM-SHA-${bits}=[name=${username},password=${password}]`);
    const clusterId = randomBytes(16).toString('base64url');
    await runTool(
      [...jvm, 'kafka.tools.StorageTool', 'format', `--config=${config}`, `--cluster-id=${clusterId}`, ...users],
      {
        ...serverAccount,
        cwd: folder,
        env: serverEnv(folder),
        signal,
      },
    );

    return {
      address: listeners.plaintext,
      version: VERSION,
      kafka: { ...details, oauthToken: unsignedToken(username), java, classpath },
      command: [...jvm, 'kafka.Kafka', config],
      probe: () => probe(listeners.plaintext),
    };
  },
};
