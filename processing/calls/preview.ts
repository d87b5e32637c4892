import type { PreviewCalls } from '@/lib/calls/preview';
import { withLookups } from '../enrich/in-memory';
import { previewApp } from '../preview/preview';
import type { Worker } from '../service';

export function previewCalls({ services }: Worker): PreviewCalls {
  return {
    previewApp(app, samples, step) {
      const now = Date.now();
      return withLookups(services, (answer) =>
        previewApp(app, samples, step, { installation: services.installation, answer, now }),
      );
    },
  };
}
