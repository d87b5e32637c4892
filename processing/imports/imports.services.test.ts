import { tmpdir } from 'node:os';
import { describe, expect, test } from 'vitest';
import { listImports } from '@/lib/control/imports';
import { freshControl } from '@/lib/control/testing/database';
import { describeOnPostgres } from '@/lib/control/testing/postgres';
import { describeOnKafka, freshName, KAFKA, startWorker } from '../testing/service';
import { planImport } from './plan';
import { sendImport } from './send';
import { Spool, openScratchFile } from './spool';

const ACTOR = { name: 'ann@example.com' };
const days = (from, to, n = 1) =>
  Array.from({ length: to - from + 1 }, (_, index) => ({ at: `2024-05-${from + index}`, n }));

function suite(env) {
  const control = freshControl();

  async function shop(time = 'time: at, ') {
    const [worker, topic] = [await startWorker(control, env), freshName()];
    const { calls } = worker;
    await worker.apply(
      `{ kind: app, name: shop, ingress: { topic: ${topic}, ${time}egresses: [{ dataset: sales }] } }`,
    );
    return {
      async load(name, events, overlap?) {
        const file = await openScratchFile(tmpdir());
        try {
          const spool = new Spool(file.fd);
          spool.add(events.map((event) => JSON.stringify(event)));
          const plan = planImport(spool, await calls.importBasis(topic));
          if (plan.overlap && !overlap) return { overlaps: plan.overlap.imports.map((each) => each.name) };
          const target = {
            begin: (given) => calls.beginImport(topic, given, ACTOR),
            send: (bytes, options) =>
              worker.send(
                topic,
                String(bytes)
                  .trim()
                  .split('\n')
                  .map((line) => JSON.parse(line)),
                options,
              ),
            finish: (id) => calls.finishImport(topic, id),
          };
          return await sendImport(file, plan, target, { name, overlap, onSent() {} });
        } finally {
          await file.close();
        }
      },
      undo: async (name) => calls.undoImport((await listImports()).find((each) => each.name === name)!.id, ACTOR, {}),
      async totals(expected) {
        await worker.caughtUp('shop');
        await expect.poll(() => worker.total('sales')).toBe(expected);
      },
    };
  }

  test('a file adds its rows once as it grows, and again after an undo', async () => {
    const { load, undo, totals } = await shop();
    await load('may', days(10, 14));
    expect(await load('copy', days(10, 14))).toMatchObject({ added: 0, alreadyThere: 5 });
    // Its new rows fall in its old period, and that is no reason to ask.
    const grown = [...days(10, 14), ...days(12, 13, 10)];
    expect(await load('grown', grown)).toMatchObject({ added: 2, alreadyThere: 5 });
    await totals(25);

    expect(await undo('may')).toMatchObject({ events: 5 });
    await totals(20);
    expect(await load('grown', grown)).toMatchObject({ added: 5, alreadyThere: 2 });
    await totals(25);
    await undo('grown');
    expect(await load('grown', grown)).toMatchObject({ added: 5 });
    await totals(25);
  });

  test('an overlap is asked about, and replacing takes out only that period', async () => {
    const { load, totals } = await shop();
    await load('early', days(10, 14));
    expect(await load('late', days(15, 19))).toMatchObject({ added: 5 });
    expect(await load('fix', days(13, 16, 100))).toEqual({ overlaps: ['early', 'late'] });
    await totals(10);

    expect(await load('fix', days(13, 16, 100), 'replace')).toEqual({ added: 4, alreadyThere: 0, replaced: 4 });
    await totals(406);
    expect(await load('early', days(10, 14))).toMatchObject({ added: 0 });
    expect(await load('other shop', days(10, 10, 1000), 'add')).toMatchObject({ added: 1, replaced: 0 });
    await totals(1406);
  });

  test('with no times, a file that has grown at the top is known by its old rows', async () => {
    const { load, totals } = await shop('');
    await load('old', days(12, 14));
    expect(await load('new', days(10, 14))).toEqual({ overlaps: ['old'] });
    expect(await load('new', days(10, 14), 'replace')).toMatchObject({ added: 5, replaced: 3 });
    await totals(5);
    expect((await listImports()).map(({ status }) => status).sort()).toEqual(['done', 'replaced']);
  });
}

describe('imports', () => suite({}));
describeOnPostgres('imports', () => suite({}));
describeOnKafka('imports', () => suite({ KAFKA_BROKERS: KAFKA }));
