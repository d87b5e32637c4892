import { z } from 'zod';
import { readBriefing } from '@/app/(shell)/briefings/read';
import { failuresOf } from '@/app/(shell)/briefings/standing';
import { withAccess } from '@/app/_api/access';
import { methods } from '@/app/_api/methods';
import { may } from '@/lib/control/access/rights';
import { audit } from '@/lib/control/audit';
import { briefingSeenBy } from '@/lib/control/briefings';
import { parseWith } from '@/lib/definitions/issues';
import { limits } from '@/lib/limits';
import { host } from '@/lib/link';
import { Problem } from '@/lib/problem';
import { isoOrNull } from '@/lib/time/units';

const pageSchema = z.strictObject({
  limit: z.coerce.number().int().min(1).max(limits.textsShownMax).default(10),
  before: z.iso.datetime({ offset: true, error: 'Write a time such as 2026-05-04T09:00:00Z.' }).optional(),
});
const requestSchema = z.strictObject({ send: z.enum(['true', 'false']).default('false') });

const searchOf = (request: Request): object => Object.fromEntries(new URL(request.url).searchParams);

export const { GET, POST, PUT, PATCH, DELETE, OPTIONS } = methods<{ name: string }>({
  GET: withAccess('view', async ({ request, params: { name }, caller }) => {
    if (!(await briefingSeenBy(caller, name))) throw new Problem(404, `There is no briefing “${name}”.`);
    const { limit, before } = parseWith(pageSchema, searchOf(request));
    const { status, written, more } = await readBriefing(name, limit, before);
    const { next, isWriting, waiting, state } = status;
    return Response.json({
      ...{ name, next: isoOrNull(next), isWriting, more },
      ...(may(caller, 'inspect') && { waiting, failures: failuresOf(status), lastRequest: state.answered }),
      briefings: written.map((each) => ({ ...each, from: isoOrNull(each.from), to: isoOrNull(each.to!) })),
    });
  }),

  POST: withAccess('edit', async ({ request, params: { name }, caller }) => {
    const send = parseWith(requestSchema, searchOf(request)).send === 'true';
    const id = await host().worker.requestBriefing(name, send);
    await audit(caller, 'briefing.write', name, { send });
    return Response.json({ id }, { status: 202 });
  }),
});
