import { withAccess } from '@/app/_api/access';
import { readJson } from '@/app/_api/body';
import { workerFor } from '@/app/_api/figures';
import { methods } from '@/app/_api/methods';
import { reply } from '@/app/api/v1/incidents/reply';
import { parseWith } from '@/lib/definitions/issues';
import { questionSchema } from '@/lib/explain/question';

export const { GET, POST, PUT, PATCH, DELETE, OPTIONS } = methods({
  POST: withAccess('view', async ({ request, caller }) => {
    const { around, ...question } = parseWith(questionSchema, await readJson(request));
    const worker = workerFor(caller);
    // A dataset that is hidden or missing is refused here, in the words of any query.
    await worker.query({ dataset: question.dataset, where: 'FALSE', measures: { records: 'COUNT(*)' } });
    return reply(await worker.explain(question, around));
  }),
});
