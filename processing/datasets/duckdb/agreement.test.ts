import { agreesWithTheEngine } from '../testing/agreement';
import { duckDbPlace } from '../testing/stores';

agreesWithTheEngine(duckDbPlace);
