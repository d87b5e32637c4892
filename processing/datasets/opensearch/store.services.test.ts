import { describe } from 'vitest';
import { behavesAsADatasetStore } from '../testing/seam-suite';
import { lacksOpenSearch, openSearchPlace } from '../testing/stores';

describe.skipIf(lacksOpenSearch())('OpenSearch', () => behavesAsADatasetStore(openSearchPlace));
