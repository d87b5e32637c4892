import type { ReactNode } from 'react';
import { SettingsNavigation } from '@/app/(shell)/_shell/navigation';
import { needsMetBy } from '@/app/(shell)/_shell/places';
import { currentCaller } from '@/app/_api/page';

export default async function SettingsLayout({ children }: { children: ReactNode }): Promise<ReactNode> {
  return (
    <div className="mx-auto grid max-w-7xl grid-cols-1 items-start gap-x-10 gap-y-6 md:grid-cols-[11rem_minmax(0,1fr)]">
      <SettingsNavigation met={needsMetBy(await currentCaller())} />
      <div className="min-w-0">{children}</div>
    </div>
  );
}
