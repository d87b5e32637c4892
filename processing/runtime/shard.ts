import type { Program } from '@/lib/apps/program';
import type { Enrichment } from '../enrich/enrichment';
import type { LateTexts } from '../enrich/later/late-texts';
import type { Sender } from './delivery';
import type { Input } from './input';
import type { Orders } from './orders';
import type { RejectedList } from './rejected';
import type { AppRun } from './runs';
import type { Services } from './services';

/** What one shard of an app works with, for as long as this worker owns it. */
export interface Shard {
  services: Services;
  run: AppRun;
  shard: number;
  sender: Sender;
  program: Program;
  input: Input;
  enrichment: Enrichment;
  /** If an egress has an `ai` step. */
  texts?: LateTexts;
  rejected: RejectedList;
  orders: Orders;
  /** By dataset. */
  fieldNames: Map<string, Set<string>>;
  /** Puts what outside systems refused at the back of its queues. */
  sendRefusedAgain(): Promise<void>;
  publish(): Promise<void>;
  showProgress(): void;
}
