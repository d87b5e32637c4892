import type { PreviewCalls } from '@/lib/calls/preview';
import type { Worker } from '../service';

export function previewCalls(_worker: Worker): PreviewCalls {
  return {};
}
