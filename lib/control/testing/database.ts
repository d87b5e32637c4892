import { mkdtemp, rm } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { afterEach, beforeEach } from 'vitest';
import { closeControl, migrateControl, openControl } from '@/lib/control/database';
import { dropSchema, freshSchemaUrl, isDescribingPostgres } from '@/lib/control/testing/postgres';

interface Place {
  isPostgres: boolean;
  dataDir: string;
  /** Empty for SQLite. */
  url: string;
}

/** Gives each test an empty control database: SQLite, or inside `describeOnPostgres` a schema of its own. */
export function freshControl(): Place {
  const place = { isPostgres: isDescribingPostgres(), dataDir: '', url: '' };
  beforeEach(async () => {
    // A name that has to be escaped in a file URL.
    place.dataDir = await mkdtemp(join(tmpdir(), 'streamgauge é #%20-'));
    if (place.isPostgres) place.url = freshSchemaUrl();
    await openControl(place.dataDir, place.url);
    await migrateControl();
  });
  afterEach(async () => {
    await closeControl();
    if (place.isPostgres) await dropSchema(place.url);
    await rm(place.dataDir, { recursive: true });
  });
  return place;
}
