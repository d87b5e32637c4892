import { ShieldCheck } from 'lucide-react';
import type { ReactNode } from 'react';
import { startUrl } from '@/app/_api/single-sign-on';
import { buttonClass } from '@/app/_ui/button';
import { describeProvider } from '@/lib/control/access/provider';

/** A link, since the content security policy lets no form lead to another site. */
export async function ProviderButton({ next }: { next: string }): Promise<ReactNode> {
  const provider = await describeProvider();
  if (!provider) return null;
  return (
    <div className="grid grid-cols-1 gap-5">
      <a href={startUrl(next)} className={buttonClass({ variant: 'secondary' })}>
        <ShieldCheck />
        <span className="truncate">Continue with {provider.name}</span>
      </a>
      <p className="text-faint -mb-2 flex items-center gap-3 text-xs before:flex-1 before:border-t after:flex-1 after:border-t">
        or with a password
      </p>
    </div>
  );
}
