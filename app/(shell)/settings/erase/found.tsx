import type { ReactNode } from 'react';
import { StoredLink, Table } from '@/app/(shell)/data/parts';
import { formatCount } from '@/app/(shell)/data/words';
import { Notice } from '@/app/_ui/notice';
import type { Findings } from '@/lib/calls/storage';
import { counted } from '@/lib/counted';

interface FoundProps {
  findings: Findings;
  /** As the user has ticked them, which the findings may have yet to follow. */
  fields: string[];
  onChoose(fields: string[]): void;
}

export function Found({ findings: { places, apps }, fields, onChoose }: FoundProps): ReactNode {
  const named = (canRebuild: boolean): string =>
    apps.flatMap((app) => (app.canRebuild === canRebuild ? app.name : [])).join(', ');
  // A field inside a list's elements chooses the list, in a dataset.
  const choosing = (field: string): string[] => fields.filter((each) => each === field || each.startsWith(`${field}.`));
  return (
    <>
      <Table label="Found">
        <thead>
          <tr>
            <th>Found in</th>
            <th>Fields that have the value or its hash</th>
            <th className="text-right">To erase</th>
          </tr>
        </thead>
        <tbody>
          {places.map(({ kind, name, records, byField, mentions }) => (
            <tr key={`${kind} ${name}`}>
              <th scope="row" className="min-w-32">
                <StoredLink kind={kind} name={name} />
              </th>
              <td>
                <div className="flex flex-wrap gap-x-5 gap-y-1">
                  {byField.map(({ field, records: count }) => (
                    <label key={field} className="flex items-center gap-2">
                      <input
                        type="checkbox"
                        className="accent-accent size-4"
                        checked={choosing(field).length > 0}
                        onChange={({ target }) =>
                          onChoose(
                            target.checked
                              ? [...fields, field]
                              : fields.filter((each) => !choosing(field).includes(each)),
                          )
                        }
                      />
                      <code className="text-xs wrap-anywhere">{field}</code>
                      <span className="text-faint">{formatCount(count)}</span>
                    </label>
                  ))}
                  {mentions > 0 && (
                    <span className="text-warn">
                      Within a longer text in {counted(mentions, 'event')}, which will stay
                    </span>
                  )}
                </div>
              </td>
              <td className="text-right font-medium">{formatCount(records)}</td>
            </tr>
          ))}
        </tbody>
      </Table>
      {named(true) && (
        <Notice>To be rebuilt without these records, so that totals no longer count them: {named(true)}.</Notice>
      )}
      {named(false) && (
        <Notice tone="warn">
          Not to be rebuilt, as their history is gone: {named(false)}. The person’s rows and state are deleted, and
          totals stay as they are.
        </Notice>
      )}
    </>
  );
}
