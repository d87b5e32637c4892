'use client';

import { clsx } from 'clsx';
import Link from 'next/link';
import { usePathname } from 'next/navigation';
import { type ReactNode, useEffect, useRef } from 'react';
import { MAIN_PLACES, type Place, SETTINGS_PLACES } from '@/app/(shell)/_shell/places';
import { IncidentsBadge } from '@/app/(shell)/incidents/live';
import type { Need } from '@/lib/control/access/rights';

export function Navigation({ met, incidents }: { met: Need[]; incidents: number }): ReactNode {
  return (
    <nav
      aria-label="Main"
      className="flex [scrollbar-width:none] gap-0.5 overflow-x-auto max-lg:order-last max-lg:-mx-4 max-lg:w-[calc(100%+2rem)] max-lg:mask-r-from-[calc(100%-2rem)] max-lg:pr-8 max-lg:pb-2 max-lg:pl-1.5 lg:flex-1"
    >
      {MAIN_PLACES.filter(({ need }) => met.includes(need)).map((place) => (
        <PlaceLink key={place.href} {...place}>
          {place.href === '/incidents' && <IncidentsBadge start={incidents} />}
        </PlaceLink>
      ))}
    </nav>
  );
}

export function SettingsNavigation({ met }: { met: Need[] }): ReactNode {
  const groups = Object.entries(SETTINGS_PLACES)
    .map(([title, places]) => ({ title, places: places.filter(({ need }) => met.includes(need)) }))
    .filter(({ places }) => places.length > 0);
  return (
    <nav
      aria-label="Settings"
      className="flex gap-1 max-md:-mx-4 max-md:-mt-4 max-md:overflow-x-auto max-md:border-b max-md:px-4 max-md:pb-3 md:sticky md:top-7 md:flex-col md:gap-5"
    >
      {groups.map(({ title, places }) => (
        <div key={title} role="group" aria-label={title} className="flex gap-1 md:flex-col md:gap-0.5">
          <p className="text-faint px-2.5 pb-1 text-xs font-medium max-md:hidden">{title}</p>
          {places.map((place) => (
            <PlaceLink key={place.href} {...place} className="aria-[current]:bg-line" />
          ))}
        </div>
      ))}
    </nav>
  );
}

function PlaceLink({
  href,
  label,
  icon: Icon,
  className = 'aria-[current]:bg-sunken',
  also = [],
  children,
}: Place & { className?: string; children?: ReactNode }): ReactNode {
  const path = usePathname();
  const isCurrent = [href, ...also].some((each) => path === each || path.startsWith(`${each}/`));
  const link = useRef<HTMLAnchorElement>(null);
  // On a phone the list scrolls sideways, and the current place may lie beyond its edge.
  useEffect(() => {
    const list = link.current?.closest('nav');
    if (!isCurrent || !list) return;
    const { offsetLeft, offsetWidth } = link.current!;
    list.scrollLeft = offsetLeft + offsetWidth > list.clientWidth * 0.9 ? offsetLeft - list.clientWidth / 3 : 0;
  }, [isCurrent]);

  return (
    <Link
      ref={link}
      href={href}
      // Every page is rendered on demand, so fetching them all ahead would only load the server.
      prefetch={false}
      aria-current={isCurrent ? 'page' : undefined}
      className={clsx(
        'text-muted hover:text-ink aria-[current]:text-ink flex h-8 items-center gap-2 rounded-lg px-2.5 text-[13px] font-medium whitespace-nowrap -outline-offset-2 transition',
        className,
      )}
    >
      {Icon && <Icon className="size-4 shrink-0 opacity-70" />}
      {label}
      {children}
    </Link>
  );
}
