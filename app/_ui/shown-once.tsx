import type { ReactNode } from 'react';
import { CopyButton } from '@/app/_ui/copy-button';

/** A secret of which only the hash is kept. */
export function ShownOnce({ label, secret }: { label: string; secret: string }): ReactNode {
  return (
    <div className="bg-accent-soft grid gap-2 rounded-lg p-3">
      <p className="text-accent-ink text-[13px] font-medium">Copy it now. It is shown only this once.</p>
      <div className="flex items-center gap-3">
        <output aria-label={label} className="min-w-0 flex-1 font-mono text-[13px] break-all select-all">
          {secret}
        </output>
        <CopyButton text={secret} />
      </div>
    </div>
  );
}
