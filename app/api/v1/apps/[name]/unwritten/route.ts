import { withAccess } from '@/app/_api/access';
import { methods } from '@/app/_api/methods';
import type { Unwritten } from '@/lib/calls/ai';
import { audit } from '@/lib/control/audit';
import { readCaps, spentOn, today } from '@/lib/control/model-use';
import { host } from '@/lib/link';

async function unwrittenIn(app: string): Promise<Unwritten> {
  const [rows, caps, spent] = await Promise.all([host().worker.unwrittenHistory(app), readCaps(), spentOn(today())]);
  return { rows, callsLeft: Math.max(0, caps.calls - spent.calls) };
}

export const { GET, POST, PUT, PATCH, DELETE, OPTIONS } = methods({
  GET: withAccess<{ name: string }>('inspect', async ({ params }) => Response.json(await unwrittenIn(params.name))),

  POST: withAccess<{ name: string }>('edit', async ({ caller, params: { name } }) => {
    const unwritten = await unwrittenIn(name);
    await host().worker.writeHistory(name);
    await audit(caller, 'app.write-history', name, { rows: unwritten.rows });
    return Response.json(unwritten);
  }),
});
