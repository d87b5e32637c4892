import { describe } from 'vitest';
import { agreesWithTheEngine } from '../testing/agreement';
import { lacksOpenSearch, openSearchPlace } from '../testing/stores';

describe.skipIf(lacksOpenSearch())('on two shards', () => agreesWithTheEngine(() => openSearchPlace({ shards: 2 })));
