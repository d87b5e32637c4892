import { withAccess } from '@/app/_api/access';
import { readText } from '@/app/_api/body';
import { methods } from '@/app/_api/methods';
import { loadDefinitions } from '@/lib/definitions/load';
import { host } from '@/lib/link';
import { Problem } from '@/lib/problem';

export const { GET, POST, PUT, PATCH, DELETE, OPTIONS } = methods({
  POST: withAccess('inspect', async ({ request }) => {
    const [first, ...others] = loadDefinitions(await readText(request));
    if (first?.definition.kind !== 'alert' || others.length > 0)
      throw new Problem(400, 'Send one alert, as YAML or JSON.');
    return Response.json(await host().worker.backtestAlert(first.definition));
  }),
});
