import { statusFor } from '@/app/(shell)/forecasts/status-for';
import { withAccess } from '@/app/_api/access';
import { methods } from '@/app/_api/methods';
import { forecastSeenBy } from '@/lib/control/access/forecasts';
import { host } from '@/lib/link';
import { Problem } from '@/lib/problem';
import { isoOrNull } from '@/lib/time/units';

export const { GET, POST, PUT, PATCH, DELETE, OPTIONS } = methods({
  GET: withAccess<{ name: string }>('view', async ({ params: { name }, caller }) => {
    if (!(await forecastSeenBy(caller, name))) throw new Problem(404, `There is no forecast “${name}”.`);
    const { worker } = host();
    const [statuses, report] = await Promise.all([worker.forecastStatus(name), worker.forecastReport(name, {})]);
    const models = statuses
      .map((status) => statusFor(caller, status))
      .map(({ model, at, state, waiting, error, backtestLeft }) => ({
        ...{ model, issued: isoOrNull(at), backtestLeft, waiting, error, ...state },
        score: model === statuses[0].model ? report?.overall : report?.models.find((each) => each.model === model),
      }));
    return Response.json({ name, models, byLead: report?.byLead ?? [] });
  }),
});
