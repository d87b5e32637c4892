import { redirect } from 'next/navigation';
import { SETTINGS_PLACES } from '@/app/(shell)/_shell/places';
import { requireCaller } from '@/app/_api/page';
import { may } from '@/lib/control/access/rights';

export default async function SettingsPage(): Promise<never> {
  const caller = await requireCaller('account');
  const [first] = Object.values(SETTINGS_PLACES)
    .flat()
    .filter(({ need }) => may(caller, need));
  redirect(first.href);
}
