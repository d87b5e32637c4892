import type { ReactNode } from 'react';
import { Logo } from '@/app/_ui/logo';

export default function AccessLayout({ children }: { children: ReactNode }): ReactNode {
  return (
    <main className="mx-auto flex min-h-dvh w-full max-w-[26rem] flex-col items-center justify-center gap-7 px-4 pt-10 pb-28">
      <Logo />
      {children}
    </main>
  );
}
