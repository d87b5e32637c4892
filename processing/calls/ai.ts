import { isDeepStrictEqual } from 'node:util';
import type { AiCalls } from '@/lib/calls/ai';
import { isModelType } from '@/lib/connectors/model';
import type { EnrichStep } from '@/lib/definitions/enrich';
import { valueAt } from '@/lib/definitions/shape';
import { Problem } from '@/lib/problem';
import type { Value } from '@/lib/records/value';
import { keep } from '../ai/keep';
import { composeForStep } from '../ai/step';
import { withLookups, type Answerer } from '../enrich/in-memory';
import { previewApp } from '../preview/preview';
import type { Worker } from '../service';

export function aiCalls({ services }: Worker): AiCalls {
  return {
    async tryModel(app, samples, place) {
      const step = valueAt(app, place) as EnrichStep | undefined;
      const name = step?.ai?.connection;
      if (!name) throw new Problem(400, 'There is no ai step with a connection at that place.');
      if (!isModelType(services.catalogue.connection(name).type))
        throw new Problem(400, `Connection “${name}” is not to a model.`);

      const question = await withLookups(services, (lookUp) => {
        let last: Value | undefined;
        const answer: Answerer = (asked) => {
          if (isDeepStrictEqual(asked.of.step, step)) last = asked.questions.at(-1);
          return lookUp(asked);
        };
        previewApp(app, samples, 'ingress', { installation: services.installation, answer, now: Date.now() });
        return last;
      });
      if (question === undefined) throw new Problem(422, 'No sample gets as far as this step.');
      const [writing] = await composeForStep(services, step.ai!, app.name, [question], new AbortController().signal);
      // So that erasure can find what the model answered.
      await keep([{ ...writing, datasets: [], ref: `trial-${writing.ref}` }]);
      return writing;
    },
  };
}
