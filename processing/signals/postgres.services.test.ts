import { randomUUID } from 'node:crypto';
import { expect, onTestFinished, test, vi } from 'vitest';
import { postgresSettings } from '@/lib/control/postgres/settings';
import { asAdministrator, describeOnPostgres, freshSchemaUrl } from '@/lib/control/testing/postgres';
import { PostgresSignals } from './postgres';

async function worker(url: string) {
  const name = randomUUID();
  const signals = await PostgresSignals.open(postgresSettings(`${url}&application_name=${name}`));
  onTestFinished(() => signals.close());
  const heard = [];
  signals.subscribe(
    (message) => heard.push(message),
    () => heard.push('(missed)'),
  );
  return {
    signals,
    hears: (...messages) => vi.waitFor(() => expect(heard).toEqual(messages), 30_000),
    cutOff: () =>
      asAdministrator('SELECT pg_terminate_backend(pid, 30000) FROM pg_stat_activity WHERE application_name = $1', [
        name,
      ]),
  };
}

describeOnPostgres('signals', () => {
  test('reach the other workers of the installation, and nobody else', async () => {
    const [ours, theirs] = [freshSchemaUrl(), freshSchemaUrl()];
    const [a, b, c, d] = await Promise.all([ours, ours, theirs, theirs].map(worker));

    a.signals.publish('dataset:"é"\0');
    await b.hears('dataset:"é"\0');
    b.signals.publish('reply');
    d.signals.publish('theirs');
    await a.hears('reply');
    await c.hears('theirs');
  });

  test('what waits is sent at close, and one that is too long counts as missed', async () => {
    const url = freshSchemaUrl();
    const [a, b] = await Promise.all([url, url].map(worker));
    b.signals.subscribe(
      () => expect.fail('A listener that throws harms no other.'),
      () => {},
    );

    a.signals.publish('x'.repeat(8000));
    for (let i = 0; i < 1000; i++) a.signals.publish('definitions');
    await a.signals.close();
    await b.hears('(missed)', 'definitions');
  });

  test('a worker that was cut off learns that it may have missed some, and sends what it could not', async () => {
    const url = freshSchemaUrl();
    const [a, b] = await Promise.all([url, url].map(worker));

    await a.cutOff();
    a.signals.publish('meanwhile');
    await b.hears('meanwhile');
    b.signals.publish('afterwards');
    await a.hears('(missed)', 'afterwards');
  });
});
