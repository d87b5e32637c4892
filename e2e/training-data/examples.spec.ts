import { mkdir, readFile, writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { DuckDBInstance } from '@duckdb/node-api';
import { parseAllDocuments } from 'yaml';
import type { Api } from '@/e2e/support/api';
import { expect, test } from '@/e2e/support/fixtures';
import type { SourceTrial } from '@/lib/calls/connectors';
import type { AppStatus } from '@/lib/link';
import {
  BUCKET_VARIABLES,
  GCS,
  S3,
  contentsOf,
  freshGcsBucket,
  freshS3Bucket,
  put,
} from '@/processing/connectors/files/testing/buckets';
import { POSTGRES, freshDatabase } from '@/processing/connectors/postgres/testing/database';

// The server inherits them.
Object.assign(process.env, BUCKET_VARIABLES, { LAB_PASSWORD: POSTGRES ? new URL(POSTGRES).password : '' });

/** The example as it ships, but for where its connections lead. */
async function example(name: string, connections: Record<string, object>): Promise<string[]> {
  const text = await readFile(join(import.meta.dirname, '../../examples', name, 'definitions.yaml'), 'utf8');
  return parseAllDocuments(text).map((document) => {
    const { kind, name: own } = document.toJS();
    return JSON.stringify(kind === 'connection' ? { ...connections[own], kind, name: own } : document.toJS());
  });
}

const written = async (api: Api, app: string) =>
  (await api.call<AppStatus>('GET', `/apps/${app}`)).outside.map(({ sent }) => sent);

test('iris: from Postgres to Google Cloud Storage, through two kills, while rows are written', async ({
  server,
  api,
  page,
}, info) => {
  test.skip(!POSTGRES || !GCS, 'Needs Postgres and the emulator: npm run with-services -- --with gcs');
  test.slow();
  const [db, bucket] = [await freshDatabase(), await freshGcsBucket()];
  const addRows = (count: number) =>
    db.sql(`INSERT INTO iris SELECT id, NULLIF(id % 7, 0) * 1.1, NULLIF(id % 4, 0), id % 60 / 10.0, NULLIF(id % 5, 0) / 3.0, NULLIF(id % 31 % 4, 0)
      FROM (SELECT nextval('iris_id_seq') AS id FROM generate_series(1, ${count})) AS ids`);
  await db.sql(
    `CREATE TABLE iris (id serial PRIMARY KEY, sepal_length float8, sepal_width float8, petal_length float8, petal_width float8, species int)`,
  );
  await addRows(35_000);
  let isWriting = true;
  const writing = (async () => {
    while (isWriting) await addRows(20);
  })();

  try {
    const lab = { ...db.settings, password: { env: 'LAB_PASSWORD' } };
    await api.apply((await example('iris', { lab, 'training-data': bucket })).join('\n---\n'));
    // Once as the snapshot is taken, and once as files are written.
    await server.stop('SIGKILL');
    await server.start();
    await expect
      .poll(async () => (await written(api, 'iris'))[0], { intervals: [20], timeout: 60_000 })
      .toBeGreaterThan(0);
    await server.stop('SIGKILL');
    await server.start();
    isWriting = false;
    await writing;

    const cleaned =
      await db.sql(`SELECT id, coalesce(sepal_length, 0) AS sepal_length, coalesce(sepal_width, 0) AS sepal_width,
      coalesce(petal_length, 0) AS petal_length, coalesce(petal_width, 0) AS petal_width,
      coalesce((ARRAY['setosa', 'versicolor', 'virginica'])[species], '0') AS species FROM iris ORDER BY id`);
    await expect.poll(() => written(api, 'iris'), { timeout: 60_000 }).toEqual([cleaned.length]);
    const count = cleaned.length.toLocaleString('en');
    await page.goto('/apps/iris');
    await expect(page.locator(`data[value="${cleaned.length}"]`).first()).toHaveText(count);
    await expect(page.getByText(`${count} sent`)).toBeVisible();
    await page.goto('/settings/sources/iris');
    await expect(page.getByText(count, { exact: true })).toBeVisible();
    await expect(page.getByText('Log held by its slot')).toBeVisible();

    const folder = info.outputPath('files');
    await mkdir(join(folder, 'iris'), { recursive: true });
    for (const [name, content] of Object.entries(await contentsOf(bucket)))
      await writeFile(join(folder, name), content);
    const duck = await (await DuckDBInstance.create()).connect();
    const read = async (sql: string) => (await duck.runAndReadAll(sql, [`${folder}/iris/*.csv`])).getRowObjectsJS();
    const rows = await read(
      `FROM read_csv($1, types = { id: 'INT', sepal_width: 'DOUBLE', species: 'TEXT' }) ORDER BY id`,
    );
    expect(rows.length).toBe(cleaned.length);
    expect(rows.find((row, at) => JSON.stringify(row) !== JSON.stringify(cleaned[at]))).toBeUndefined();
    const sizes = (await read('SELECT count(*)::int AS size FROM read_csv($1, filename = true) GROUP BY filename')).map(
      ({ size }) => Number(size),
    );
    expect(Math.max(...sizes)).toBe(10_000);
    duck.closeSync();

    await api.call('DELETE', '/definitions/source/iris?force=true');
    await expect.poll(db.leftovers).toEqual([]);
  } finally {
    isWriting = false;
    await writing;
    await server.stop();
    await db.drop();
  }
});

test('reviews: from S3 to JSON Lines, with quotes, line breaks and emoji intact', async ({ api }) => {
  test.skip(!S3, 'Needs an S3 server: npm run with-services -- --with s3');
  const shop = await freshS3Bucket();
  const texts = [
    'She said "wow", twice',
    'One\nTwo\r\n\tThree\u2028Four',
    '👍🏽 👩‍👩‍👧 très bien',
    '=SUM(A1) C:\\new {{ asin }}',
  ];
  const reviews = Array.from({ length: 2000 }, (_, n) => ({
    reviewerID: `R${n}`,
    asin: '0001',
    overall: 1 + (n % 5),
    reviewText: `${texts[n % 4]} ${n}`,
  }));
  await put(
    shop,
    'reviews/all.json',
    JSON.stringify([...reviews, { overall: 3, reviewText: ' ' }, { overall: 2 }], null, 1),
  );

  const [connection, source, app] = await example('reviews', { shop });
  expect(await api.call('POST', '/connection-tests', connection)).toEqual({
    found: expect.stringContaining('reviews/all.json'),
  });
  await api.apply(connection);
  expect((await api.call<SourceTrial>('POST', '/source-tests', source)).samples).toEqual(reviews.slice(0, 5));
  await api.apply(`${source}\n---\n${app}`);
  await expect.poll(() => written(api, 'reviews'), { timeout: 60_000 }).toEqual([2000, 2000]);
  expect(await api.caughtUp('reviews')).toMatchObject({ received: 2002, processed: 2000, filtered: 2 });

  const lines = async (prefix: string) =>
    Object.values(await contentsOf(shop, `fine-tuning/${prefix}/`)).flatMap((file) =>
      String(file)
        .trimEnd()
        .split('\n')
        .map((line) => JSON.parse(line)),
    );
  expect(await lines('completions')).toEqual(
    reviews.map(({ reviewText, overall }) => ({ prompt: `Review: ${reviewText}\nStars:`, completion: ` ${overall}` })),
  );
  expect(await lines('chat')).toEqual(
    reviews.map(({ reviewText, overall }) => ({
      messages: [
        { role: 'system', content: expect.stringContaining('stars') },
        { role: 'user', content: reviewText },
        { role: 'assistant', content: String(overall) },
      ],
    })),
  );
});
