import { CircleAlert, TriangleAlert } from 'lucide-react';
import type { ReactNode } from 'react';
import type { FormIssue } from '@/app/_forms/context';

/** Each leads to its place. */
export function IssueList({
  issues,
  by,
  onPick,
}: {
  issues: FormIssue[];
  by: 'line' | 'path';
  onPick(issue: FormIssue): void;
}): ReactNode {
  if (issues.length === 0) return null;
  return (
    <ul
      aria-label="Problems"
      aria-live="polite"
      className="bg-surface grid max-h-32 grid-cols-1 overflow-y-auto rounded-lg border p-1"
    >
      {issues.map((issue, index) => (
        <li key={index}>
          <button
            className="hover:bg-sunken flex w-full gap-2 rounded-md px-2 py-1 text-left text-[13px] -outline-offset-2 [&_svg]:mt-0.5 [&_svg]:size-4 [&_svg]:shrink-0"
            onClick={() => onPick(issue)}
          >
            {issue.isWarning ? <TriangleAlert className="text-warn" /> : <CircleAlert className="text-bad" />}
            <span className="min-w-0 wrap-anywhere">
              <span className="text-faint mr-1">{by === 'line' ? issue.line && `Line ${issue.line}` : issue.path}</span>{' '}
              {issue.message}
            </span>
          </button>
        </li>
      ))}
    </ul>
  );
}
