import { withAccess } from '@/app/_api/access';
import { readJson } from '@/app/_api/body';
import { methods } from '@/app/_api/methods';
import { may } from '@/lib/control/access/rights';
import { parseWith } from '@/lib/definitions/issues';
import { topicName } from '@/lib/definitions/names';
import { newImportSchema } from '@/lib/imports/imports';
import { host } from '@/lib/link';
import { Problem } from '@/lib/problem';

export const { GET, POST, PUT, PATCH, DELETE, OPTIONS } = methods({
  GET: withAccess<{ topic: string }>('send', async ({ params }) => {
    return Response.json(await host().worker.importBasis(parseWith(topicName, params.topic)));
  }),

  POST: withAccess<{ topic: string }>('send', async ({ request, params, caller }) => {
    const given = parseWith(newImportSchema, await readJson(request));
    if (given.replaces.length > 0 && !may(caller, 'edit'))
      throw new Problem(403, 'Replacing earlier events needs the right to edit.');
    return Response.json(await host().worker.beginImport(parseWith(topicName, params.topic), given, caller));
  }),
});
