import { mkdtemp, rm } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { afterEach, beforeEach } from 'vitest';
import { closeControl, migrateControl, openControl } from '@/lib/control/database';

/** Gives each test in the file an empty control database. */
export function freshControl(): { dataDir: string } {
  const place = { dataDir: '' };
  beforeEach(async () => {
    // A name that has to be escaped in a file URL.
    place.dataDir = await mkdtemp(join(tmpdir(), 'streamgauge é #%20-'));
    await openControl(place.dataDir);
    await migrateControl();
  });
  afterEach(async () => {
    await closeControl();
    await rm(place.dataDir, { recursive: true });
  });
  return place;
}
