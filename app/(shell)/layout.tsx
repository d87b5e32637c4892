import { LogOut } from 'lucide-react';
import Link from 'next/link';
import type { ReactNode } from 'react';
import { Navigation } from '@/app/(shell)/_shell/navigation';
import { signOut } from '@/app/_api/actions';
import { currentCaller } from '@/app/_api/page';
import { Button } from '@/app/_ui/button';
import { Logo } from '@/app/_ui/logo';

const PAGE_WIDTH = 'mx-auto w-full max-w-360 px-4 lg:px-8';

export default async function ShellLayout({ children }: { children: ReactNode }): Promise<ReactNode> {
  const caller = await currentCaller();
  return (
    <>
      <header className="bg-surface border-b">
        <div className={`${PAGE_WIDTH} flex flex-wrap items-center gap-x-8`}>
          <Link href="/" className="flex h-13 items-center">
            <Logo />
          </Link>
          <Navigation />
          <form action={signOut} className="-mr-2.5 ml-auto flex items-center gap-2">
            <span className="text-faint hidden max-w-56 truncate text-[13px] lg:block">{caller?.name}</span>
            <Button variant="ghost" size="sm">
              <LogOut />
              Sign out
            </Button>
          </form>
        </div>
      </header>
      <main className={`${PAGE_WIDTH} pt-7 pb-16`}>{children}</main>
    </>
  );
}
