import type { ReactNode } from 'react';
import { pageOf } from '@/app/(shell)/_editor/links';
import { Notice } from '@/app/_ui/notice';
import type { Dependent } from '@/lib/definitions/references';

export function Dependents({ lead, dependents }: { lead: string; dependents: Dependent[] }): ReactNode {
  if (dependents.length === 0) return null;
  return (
    <Notice tone="warn">
      <p className="font-medium">{lead}</p>
      <ul aria-label="What depends on it" className="mt-1 list-disc pl-5">
        {dependents.map(({ kind, name, needs }) => (
          <li key={`${kind} ${name}`}>
            The {kind}{' '}
            <a href={pageOf(kind, name)} target="_blank" className="font-medium underline underline-offset-2">
              {name}
            </a>{' '}
            needs {needs.join(' and ')}.
          </li>
        ))}
      </ul>
    </Notice>
  );
}
