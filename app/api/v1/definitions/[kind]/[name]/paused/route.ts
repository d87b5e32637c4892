import { withAccess, type Route } from '@/app/_api/access';
import { methods } from '@/app/_api/methods';
import { audit } from '@/lib/control/audit';
import { getDefinition } from '@/lib/control/catalogue';
import { isKind } from '@/lib/definitions/kinds';
import { host } from '@/lib/link';
import { Problem } from '@/lib/problem';

const RUNNING_KINDS = ['app', 'source', 'forecast', 'alert', 'briefing'];

function setting(paused: boolean): Route<{ kind: string; name: string }> {
  return withAccess('edit', async ({ caller, params: { kind, name } }) => {
    const stored = isKind(kind) ? await getDefinition(kind, name) : undefined;
    if (!stored) throw new Problem(404, `There is no ${kind} named “${name}”.`);
    if (!RUNNING_KINDS.includes(kind)) throw new Problem(400, `A ${kind} does not run, so it cannot be paused.`);
    await host().worker.setPaused(stored.id, paused);
    await audit(caller, `${kind}.${paused ? 'pause' : 'resume'}`, name);
    return Response.json({ paused });
  });
}

export const { GET, POST, PUT, PATCH, DELETE, OPTIONS } = methods({ PUT: setting(true), DELETE: setting(false) });
