import type { Unit } from '../runtime/unit';
import type { Worker } from '../service';

export function unitsOfStorage(_worker: Worker): Unit[] {
  return [];
}
