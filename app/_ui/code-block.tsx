import { clsx } from 'clsx';
import type { ReactNode } from 'react';
import { CopyButton } from '@/app/_ui/copy-button';

interface CodeBlockProps {
  label: string;
  code: string;
  /** For a command, whose lines may break anywhere. YAML scrolls instead. */
  wrap?: boolean;
  className?: string;
}

export function CodeBlock({ label, code, wrap, className }: CodeBlockProps): ReactNode {
  return (
    <figure
      aria-label={label}
      className={clsx('bg-surface flex min-w-0 flex-col overflow-hidden rounded-xl border', className)}
    >
      <figcaption className="bg-sunken/60 text-muted flex items-center justify-between gap-3 border-b py-1.5 pr-1.5 pl-4 text-xs font-medium">
        {label}
        <CopyButton text={code} />
      </figcaption>
      <pre
        tabIndex={0}
        className={clsx(
          'overflow-auto px-4 py-3 text-xs/5 -outline-offset-2',
          wrap && 'wrap-anywhere whitespace-pre-wrap',
        )}
      >
        {code}
      </pre>
    </figure>
  );
}
