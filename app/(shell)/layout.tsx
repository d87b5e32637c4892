import { LogOut, Plus } from 'lucide-react';
import Link from 'next/link';
import type { ReactNode } from 'react';
import { Navigation } from '@/app/(shell)/_shell/navigation';
import { needsMetBy } from '@/app/(shell)/_shell/places';
import { signOut } from '@/app/_api/actions';
import { currentCaller } from '@/app/_api/page';
import { Button, ButtonLink } from '@/app/_ui/button';
import { Logo } from '@/app/_ui/logo';
import { countIncidents } from '@/lib/control/incidents';

const PAGE_WIDTH = 'mx-auto w-full max-w-360 px-4 lg:px-8';

export default async function ShellLayout({ children }: { children: ReactNode }): Promise<ReactNode> {
  const caller = await currentCaller();
  const met = needsMetBy(caller);
  const incidents = caller && met.includes('view') ? await countIncidents(caller) : 0;
  return (
    <>
      <header className="bg-surface border-b">
        <div className={`${PAGE_WIDTH} flex flex-wrap items-center gap-x-3 xl:gap-x-6`}>
          <Link href="/" prefetch={false} className="flex h-13 items-center">
            <Logo />
          </Link>
          <Navigation met={met} incidents={incidents} />
          <form action={signOut} className="-mr-2.5 ml-auto flex items-center gap-2">
            {met.includes('edit') && (
              <ButtonLink href="/start" prefetch={false} variant="secondary" size="sm">
                <Plus />
                <span className="lg:max-xl:sr-only">Start from data</span>
              </ButtonLink>
            )}
            <span className="text-faint ml-2 hidden max-w-44 truncate text-[13px] min-[1400px]:block">
              {caller?.name}
            </span>
            <Button variant="ghost" size="sm">
              <LogOut />
              <span className="max-xl:sr-only">Sign out</span>
            </Button>
          </form>
        </div>
      </header>
      <main className={`${PAGE_WIDTH} pt-7 pb-16`}>{children}</main>
    </>
  );
}
