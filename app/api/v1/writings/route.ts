import { withAccess } from '@/app/_api/access';
import { methods } from '@/app/_api/methods';
import type { WritingsReply } from '@/lib/ai/writing';
import { isModelType } from '@/lib/connectors/model';
import { may } from '@/lib/control/access/rights';
import { listDefinitions } from '@/lib/control/catalogue';
import { readWritings, writingFor } from '@/lib/control/writings';
import { limits } from '@/lib/limits';
import { Problem } from '@/lib/problem';

export const { GET, POST, PUT, PATCH, DELETE, OPTIONS } = methods({
  GET: withAccess('view', async ({ request, caller }) => {
    const refs = new URL(request.url).searchParams.getAll('ref');
    if (refs.length > limits.writingsReadMax)
      throw new Problem(400, `Ask for at most ${limits.writingsReadMax} writings at a time.`);
    const found = await readWritings(refs.filter((ref) => /^[\w-]+$/.test(ref)));
    const offerModel =
      may(caller, 'administer') &&
      !(await listDefinitions('connection')).some(({ definition }) => isModelType(definition.type));
    const writings = found.flatMap((writing) => writingFor(caller, writing) ?? []);
    return Response.json({ writings, offerModel } satisfies WritingsReply);
  }),
});
