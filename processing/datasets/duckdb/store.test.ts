import { behavesAsADatasetStore } from '../testing/seam-suite';
import { duckDbPlace } from '../testing/stores';

behavesAsADatasetStore(duckDbPlace);
