import { HOST } from '../network.mjs';

/**
 * The configuration of a one-node cluster that is both broker and controller.
 * @param {Pick<import('../types.ts').KafkaDetails, 'listeners' | 'caFile' | 'username' | 'password'>
 *   & { controllerPort: number, keystoreFile: string }} details
 */
export function brokerProperties({ listeners, controllerPort, caFile, keystoreFile, username, password }) {
  const { plaintext, tls, mutualTls, sasl } = listeners;
  const advertised = `PLAINTEXT://${plaintext},TLS://${tls},MTLS://${mutualTls},SASL://${sasl}`;
  /** @param {string} module */
  const login = (module, options = '') => `org.apache.kafka.common.security.${module} required ${options};`;

  const properties = {
    'process.roles': 'broker,controller',
    'node.id': 1,
    'log.dirs': 'data',
    'controller.quorum.voters': `1@${HOST}:${controllerPort}`,
    'controller.listener.names': 'CONTROLLER',
    'inter.broker.listener.name': 'PLAINTEXT',
    listeners: `${advertised},CONTROLLER://${HOST}:${controllerPort}`,
    'advertised.listeners': advertised,
    'listener.security.protocol.map': 'CONTROLLER:PLAINTEXT,PLAINTEXT:PLAINTEXT,TLS:SSL,MTLS:SSL,SASL:SASL_SSL',

    'ssl.keystore.type': 'PEM',
    'ssl.keystore.location': keystoreFile,
    'ssl.truststore.type': 'PEM',
    'ssl.truststore.location': caFile,
    'listener.name.mtls.ssl.client.auth': 'required',

    'listener.name.sasl.sasl.enabled.mechanisms': 'PLAIN,SCRAM-SHA-256,SCRAM-SHA-512,OAUTHBEARER',
    'listener.name.sasl.plain.sasl.jaas.config': login('plain.PlainLoginModule', `user_${username}="${password}"`),
    'listener.name.sasl.scram-sha-256.sasl.jaas.config': login('scram.ScramLoginModule'),
    'listener.name.sasl.scram-sha-512.sasl.jaas.config': login('scram.ScramLoginModule'),
    'listener.name.sasl.oauthbearer.sasl.jaas.config': login(
      'oauthbearer.OAuthBearerLoginModule',
      'unsecuredLoginStringClaim_sub="broker"',
    ),

    'auto.create.topics.enable': false,
    'offsets.topic.replication.factor': 1,
    'offsets.topic.num.partitions': 1,
    'transaction.state.log.replication.factor': 1,
    'transaction.state.log.min.isr': 1,
    'transaction.state.log.num.partitions': 1,
    'share.coordinator.state.topic.replication.factor': 1,
    'share.coordinator.state.topic.min.isr': 1,
    'share.coordinator.state.topic.num.partitions': 1,

    // So that tests of failover and retention need not wait long.
    'group.initial.rebalance.delay.ms': 0,
    'group.min.session.timeout.ms': 1000,
    'log.retention.check.interval.ms': 1000,
    'log.initial.task.delay.ms': 1000,
    // A killed broker cannot register again until its old session ends.
    'broker.session.timeout.ms': 6000,
    'broker.heartbeat.interval.ms': 500,

    'num.network.threads': 1,
    'num.io.threads': 4,
    'log.cleaner.dedupe.buffer.size': 8 * 1024 * 1024,
  };
  return Object.entries(properties)
    .map(([name, value]) => `${name}=${value}\n`)
    .join('');
}
