import type { Unit } from '../runtime/unit';
import type { Worker } from '../service';

export function unitsOfSchedule(_worker: Worker): Unit[] {
  return [];
}
