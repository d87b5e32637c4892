import { describe } from 'vitest';
import { agreesWithTheEngine } from '../testing/agreement';
import { lacksOpenSearch, openSearchPlace } from '../testing/stores';

describe.skipIf(lacksOpenSearch()).each([1, 2])('with %i shards', (shards) => {
  agreesWithTheEngine(() => openSearchPlace({ shards }));
});
