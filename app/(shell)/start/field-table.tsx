import type { ReactNode } from 'react';
import { Badge } from '@/app/_ui/badge';
import { Card } from '@/app/_ui/card';
import { formatNumber } from '@/lib/dashboards/format';
import { type FieldFacts, type FileProfile, typeOf } from '@/lib/imports/profile';
import { limits } from '@/lib/limits';

function valuesText({ isUnique, distinct }: FieldFacts): string {
  if (isUnique) return 'unique';
  return distinct > limits.profileDistinctExactMax
    ? `≈ ${formatNumber(Number(distinct.toPrecision(2)))}`
    : formatNumber(distinct);
}

/** `rolesOf` names what a field has been chosen for. */
export function FieldTable({
  profile: { fields, rows },
  rolesOf,
}: {
  profile: FileProfile;
  rolesOf(field: string): string[];
}): ReactNode {
  return (
    <Card role="region" aria-label="Fields" tabIndex={0} className="overflow-x-auto">
      <table className="w-full text-left text-[13px] whitespace-nowrap [&_:is(th,td)]:py-2.5 [&_:is(th,td)]:pl-5">
        <thead className="text-faint text-xs [&_th]:font-medium">
          <tr>
            <th>Field</th>
            <th>Type</th>
            <th className="text-right">Filled</th>
            <th className="text-right">Values</th>
            <th className="w-full">Such as</th>
          </tr>
        </thead>
        <tbody className="text-muted">
          {fields.map((field) => (
            <tr key={field.name} className="border-t">
              <th scope="row" className="text-ink font-medium">
                <span className="flex items-center gap-2">
                  <span className="max-w-60 truncate">{field.name}</span>
                  {rolesOf(field.name).map((role) => (
                    <Badge key={role} tone="accent">
                      {role}
                    </Badge>
                  ))}
                </span>
              </th>
              <td>{typeOf(field)}</td>
              <td className="text-right tabular-nums">
                {field.filled > 0 && field.filled * 100 < rows ? '<1' : Math.floor((100 * field.filled) / rows)}%
              </td>
              <td className="text-right tabular-nums">{valuesText(field)}</td>
              <td className="max-w-0 min-w-56 truncate pr-5 font-mono text-xs">{field.examples.join('  ·  ')}</td>
            </tr>
          ))}
        </tbody>
      </table>
    </Card>
  );
}
