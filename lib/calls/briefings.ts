import type { Briefing } from '@/lib/briefings/schema';
import type { BriefingStatus } from '@/lib/briefings/state';

export type BriefingPreview = { period: string; text: string; by: string; ref?: string } | { why: string };

export interface BriefingCalls {
  briefingStatus(name: string): Promise<BriefingStatus>;
  /** Asks for one now, and gives the `_id` that its row will have. */
  requestBriefing(name: string, send: boolean): Promise<string>;
  /** Of the latest period that is over. Without `mayCall` rules write it, and nothing is stored. */
  previewBriefing(briefing: Briefing, mayCall: boolean): Promise<BriefingPreview>;
}
