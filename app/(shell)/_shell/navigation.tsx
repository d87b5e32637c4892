'use client';

import { House, KeyRound, LayoutDashboard, Tv, Workflow } from 'lucide-react';
import Link from 'next/link';
import { usePathname } from 'next/navigation';
import type { ReactNode } from 'react';

const PLACES = [
  { href: '/', label: 'Home', icon: House },
  { href: '/dashboards', label: 'Dashboards', icon: LayoutDashboard },
  { href: '/walls', label: 'Walls', icon: Tv },
  { href: '/apps', label: 'Apps', icon: Workflow },
  { href: '/settings/tokens', label: 'API tokens', icon: KeyRound },
];

export function Navigation(): ReactNode {
  const path = usePathname().replace('/new-dashboard', '/dashboards');
  return (
    <nav aria-label="Main" className="flex gap-1 overflow-x-auto max-md:order-last max-md:w-full max-md:pb-2">
      {PLACES.map(({ href, label, icon: Icon }) => (
        <Link
          key={href}
          href={href}
          aria-current={path === href || path.startsWith(`${href}/`) ? 'page' : undefined}
          className="text-muted hover:text-ink aria-[current]:bg-sunken aria-[current]:text-ink flex h-8 items-center gap-2 rounded-lg px-2.5 text-[13px] font-medium whitespace-nowrap -outline-offset-2 transition"
        >
          <Icon className="size-4 opacity-70 max-sm:hidden" />
          {label}
        </Link>
      ))}
    </nav>
  );
}
