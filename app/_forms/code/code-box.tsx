import { clsx } from 'clsx';
import dynamic from 'next/dynamic';
import type { ReactNode } from 'react';
import type { CodeEditorProps } from '@/app/_forms/code/code-editor';

// CodeMirror is fetched when the first box is shown, so a form with no code never loads it.
const CodeEditor = dynamic(() => import('@/app/_forms/code/code-editor'), { ssr: false });

export function CodeBox({ className, ...props }: CodeEditorProps & { className?: string }): ReactNode {
  const isInvalid = props.language !== 'yaml' && props.issues.some(({ isWarning }) => !isWarning);
  return (
    <div
      className={clsx(
        'bg-surface shadow-card outline-accent min-h-9 min-w-0 rounded-lg border -outline-offset-1 focus-within:outline-2',
        isInvalid ? 'border-bad' : 'border-line-strong',
        className,
      )}
    >
      <CodeEditor {...props} />
    </div>
  );
}
