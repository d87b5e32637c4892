import {
  CircleUser,
  Eraser,
  FileUp,
  HardDrive,
  KeyRound,
  LockKeyhole,
  type LucideIcon,
  Plug,
  RadioTower,
  ScrollText,
  ShieldCheck,
  Sigma,
  Sparkles,
  UserRound,
  UsersRound,
} from 'lucide-react';
import { type Caller, may, type Need, RIGHTS } from '@/lib/control/access/rights';

export interface Place {
  href: string;
  label: string;
  /** The main places have none, so that they fit on one line. */
  icon?: LucideIcon;
  need: Need;
  /** The other paths under which it is the current place. */
  also?: string[];
}

export const MAIN_PLACES: Place[] = [
  // A viewer's home is the list of dashboards.
  { href: '/', label: 'Home', need: 'edit' },
  { href: '/dashboards', label: 'Dashboards', need: 'view', also: ['/new-dashboard'] },
  { href: '/incidents', label: 'Incidents', need: 'view', also: ['/alerts', '/new-alert'] },
  { href: '/forecasts', label: 'Forecasts', need: 'view', also: ['/new-forecast'] },
  { href: '/briefings', label: 'Briefings', need: 'view', also: ['/new-briefing'] },
  { href: '/walls', label: 'Walls', need: 'administer' },
  { href: '/apps', label: 'Apps', need: 'inspect', also: ['/new-app'] },
  { href: '/data', label: 'Data', need: 'inspect' },
  { href: '/settings', label: 'Settings', need: 'account' },
];

export const SETTINGS_PLACES: Record<string, Place[]> = {
  Data: [
    { href: '/settings/connections', label: 'Connections', icon: Plug, need: 'edit' },
    { href: '/settings/sources', label: 'Sources', icon: RadioTower, need: 'edit' },
    { href: '/settings/datasets', label: 'Measures', icon: Sigma, need: 'edit' },
    { href: '/settings/ai', label: 'AI', icon: Sparkles, need: 'inspect' },
    { href: '/settings/imports', label: 'Imports', icon: FileUp, need: 'edit' },
    { href: '/settings/storage', label: 'Storage', icon: HardDrive, need: 'edit' },
    { href: '/settings/erase', label: 'Erase', icon: Eraser, need: 'administer' },
    { href: '/settings/secrets', label: 'Secrets', icon: LockKeyhole, need: 'administer' },
  ],
  Access: [
    { href: '/settings/people', label: 'People', icon: UserRound, need: 'administer' },
    { href: '/settings/teams', label: 'Teams', icon: UsersRound, need: 'administer' },
    { href: '/settings/single-sign-on', label: 'Single sign-on', icon: ShieldCheck, need: 'administer' },
    { href: '/settings/audit', label: 'Audit log', icon: ScrollText, need: 'administer' },
  ],
  You: [
    { href: '/settings/account', label: 'My account', icon: CircleUser, need: 'account' },
    { href: '/settings/tokens', label: 'API tokens', icon: KeyRound, need: 'account' },
  ],
};

/** All that the navigation needs to know of a caller, and so all that goes to the browser. */
export function needsMetBy(caller: Caller | null): Need[] {
  return [...RIGHTS, 'account' as const].filter((need) => caller && may(caller, need));
}
