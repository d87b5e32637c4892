import Link from 'next/link';
import type { ReactNode } from 'react';
import { failed } from '@/app/(shell)/incidents/[id]/read-incident';
import { whenOf } from '@/app/(shell)/incidents/standing';
import { Glance } from '@/app/_explain/glance';
import { Notice } from '@/app/_ui/notice';
import type { Incident } from '@/lib/alerts/incident';
import type { Scope } from '@/lib/control/access/rights';
import { listIncidents } from '@/lib/control/incidents';
import type { Question } from '@/lib/explain/question';
import { limits } from '@/lib/limits';
import { host } from '@/lib/link';

/** The dataset's other measures in the period that is explained, and other incidents of that time. */
export async function Alongside({
  incident,
  question,
  scope,
}: {
  incident: Incident;
  question: Question;
  scope: Scope;
}): Promise<ReactNode> {
  const { id, from, to } = incident;
  const [found, meanwhile] = await Promise.all([
    host().worker.alongside(question).catch(failed),
    listIncidents(scope, { from, to: to ?? undefined, limit: limits.incidentNeighboursMax + 1 }),
  ]);
  const companions = 'failure' in found ? [] : found;
  const [moved, steady] = [true, false].map((is) => companions.filter((each) => each.moved === is));
  const others = meanwhile.filter((other) => other.id !== id);

  return (
    <div className="grid grid-cols-1 gap-3 text-[13px]">
      {'failure' in found ? (
        <Notice tone="warn">{found.failure}</Notice>
      ) : (
        companions.length === 0 && (
          <p className="text-muted">There is nothing to compare. The dataset’s named measures are looked at here.</p>
        )
      )}
      {moved.length > 0 && (
        <dl className="grid gap-x-6 gap-y-3 sm:grid-cols-2">
          {moved.map((each) => (
            <div key={each.expression}>
              <dt className="text-muted font-medium wrap-anywhere">{each.label}</dt>
              <dd>
                <Glance actual={each.actual} expected={each.expected} measure={each} />
              </dd>
            </div>
          ))}
        </dl>
      )}
      {steady.length > 0 && (
        <p className="text-muted wrap-anywhere">
          Within their usual swings: {steady.map(({ label }) => label).join(', ')}.
        </p>
      )}
      {others.length > 0 && (
        <div className="border-t pt-3">
          <h3 className="text-muted mb-1 font-medium">Other incidents then</h3>
          <ul className="grid gap-1">
            {others.map((other) => (
              <li key={other.id} className="flex flex-wrap justify-between gap-x-3">
                <Link
                  href={`/incidents/${other.id}`}
                  prefetch={false}
                  className="text-accent-ink font-medium wrap-anywhere hover:underline"
                >
                  {other.title}
                </Link>
                <span className="text-faint">{whenOf(other)}</span>
              </li>
            ))}
          </ul>
        </div>
      )}
    </div>
  );
}
