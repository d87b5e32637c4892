'use client';

import { usePathname, useRouter } from 'next/navigation';
import { type ReactNode, useOptimistic, useTransition } from 'react';
import { ExploreBar, type FilterField } from '@/app/(shell)/dashboards/[name]/_bar/explore-bar';
import { withSearch } from '@/lib/dashboards/links';
import type { View } from '@/lib/dashboards/view';

interface RecordsBarProps {
  view: View;
  search: string;
  fields: FilterField[];
  children: ReactNode;
}

/** The dashboard's bar, over a page that the server renders. */
export function RecordsBar({ search, ...props }: RecordsBarProps): ReactNode {
  const [router, path] = [useRouter(), usePathname()];
  const [shown, show] = useOptimistic(search);
  const [, start] = useTransition();

  function change(params: URLSearchParams): void {
    start(() => {
      show(params.toString());
      router.push(withSearch(path, params), { scroll: false });
    });
  }
  return <ExploreBar {...props} compares={false} params={new URLSearchParams(shown)} onChange={change} />;
}
