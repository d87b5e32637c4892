import { describe, expect, test } from 'vitest';
import { control } from '@/lib/control/database';
import { freshControl } from '@/lib/control/testing/database';
import { describeOnPostgres } from '@/lib/control/testing/postgres';
import { Superseded } from './checkpoint-store';
import { PostgresCheckpoints } from './postgres';
import { testCheckpointStore } from './testing/suite';

describeOnPostgres('checkpoints', () => {
  freshControl();
  const store = new PostgresCheckpoints();
  describe('as any store', () => testCheckpointStore(() => store));

  test('a commit that races a take is either seen by the new owner or refused', async () => {
    await store.create('run', '');
    let owner = await store.take('run');
    for (let round = 0; round < 40; round++) {
      const rows = new Map(Array.from({ length: 1 + 25 * round }, (_, index) => [`k${index}`, `${round}`]));
      const outcome = owner.commit({ rows }).catch((error) => error);
      owner = await store.take('run');
      const [seen] = await owner.get(['k0']);
      expect(await outcome).toEqual(seen === `${round}` ? undefined : new Superseded());
    }
  });

  test('a drop frees the space of its run, and of one whose drop broke off', async () => {
    for (const id of ['broken', 'dropped', 'kept']) {
      await store.create(id, '');
      const outbox = { sequence: 1, outputs: Buffer.from(id) };
      await (await store.take(id)).commit({ rows: new Map([['', id]]), outbox });
    }
    await control().$executeRaw`UPDATE "Run" SET id = NULL WHERE id = 'broken'`;
    await store.drop('dropped');

    expect(
      await control().$queryRaw`
        SELECT id FROM "Run" UNION ALL SELECT value FROM "RunRow" UNION ALL SELECT encode(outputs, 'escape') FROM "RunOutbox"`,
    ).toEqual(Array(3).fill({ id: 'kept' }));
  });
});
