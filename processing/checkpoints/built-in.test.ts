import { mkdtemp, rm } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { beforeEach } from 'vitest';
import { BuiltInCheckpoints } from './built-in';
import { testCheckpointStore } from './testing/suite';

let store: BuiltInCheckpoints;

beforeEach(async () => {
  const folder = await mkdtemp(join(tmpdir(), 'streamgauge-'));
  store = await BuiltInCheckpoints.open(folder);
  return async () => {
    await store.close();
    await rm(folder, { recursive: true });
  };
});

testCheckpointStore(() => store);
