'use client';

import copy from 'copy-to-clipboard';
import { Check, Copy } from 'lucide-react';
import { type ReactNode, useEffect, useState } from 'react';
import { Button } from '@/app/_ui/button';

const CONFIRMATION_MS = 2000;

export function CopyButton({ text, label = 'Copy' }: { text: string; label?: string }): ReactNode {
  const [copied, setCopied] = useState(false);

  useEffect(() => {
    if (!copied) return;
    const timer = setTimeout(() => setCopied(false), CONFIRMATION_MS);
    return () => clearTimeout(timer);
  }, [copied]);

  // A library, because browsers withhold `navigator.clipboard` from a server reached over plain HTTP.
  return (
    <Button type="button" variant="secondary" size="sm" onClick={async () => setCopied(await copy(text))}>
      {copied ? <Check className="text-good" /> : <Copy />}
      <span aria-live="polite">{copied ? 'Copied' : label}</span>
    </Button>
  );
}
