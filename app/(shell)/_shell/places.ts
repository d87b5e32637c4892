import {
  CircleUser,
  Database,
  Eraser,
  FileUp,
  HardDrive,
  House,
  KeyRound,
  LayoutDashboard,
  LockKeyhole,
  type LucideIcon,
  Plug,
  RadioTower,
  ScrollText,
  Settings,
  ShieldCheck,
  Sigma,
  TrendingUp,
  Tv,
  UserRound,
  UsersRound,
  Workflow,
} from 'lucide-react';
import { type Caller, may, type Need, RIGHTS } from '@/lib/control/access/rights';

export interface Place {
  href: string;
  label: string;
  icon: LucideIcon;
  need: Need;
}

export const MAIN_PLACES: Place[] = [
  // A viewer's home is the list of dashboards.
  { href: '/', label: 'Home', icon: House, need: 'edit' },
  { href: '/dashboards', label: 'Dashboards', icon: LayoutDashboard, need: 'view' },
  { href: '/forecasts', label: 'Forecasts', icon: TrendingUp, need: 'view' },
  { href: '/walls', label: 'Walls', icon: Tv, need: 'administer' },
  { href: '/apps', label: 'Apps', icon: Workflow, need: 'inspect' },
  { href: '/data', label: 'Data', icon: Database, need: 'inspect' },
  { href: '/settings', label: 'Settings', icon: Settings, need: 'account' },
];

export const SETTINGS_PLACES: Record<string, Place[]> = {
  Data: [
    { href: '/settings/connections', label: 'Connections', icon: Plug, need: 'edit' },
    { href: '/settings/sources', label: 'Sources', icon: RadioTower, need: 'edit' },
    { href: '/settings/datasets', label: 'Measures', icon: Sigma, need: 'edit' },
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
