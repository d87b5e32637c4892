import type { Installation } from '@/lib/apps/compile';
import type { Parts } from '../parts';

/** What a running app or source works with. */
export interface Services extends Parts {
  installation: Installation;
  datasetChanged(dataset: string): void;
}
