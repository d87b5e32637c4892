import { Newspaper } from 'lucide-react';
import type { ReactNode } from 'react';
import { MakeBriefing } from '@/app/(shell)/briefings/make-briefing';
import { ButtonLink } from '@/app/_ui/button';
import { type Caller, may } from '@/lib/control/access/rights';
import { briefingsSeenBy } from '@/lib/control/briefings';

/** Leads from a dashboard to its briefing. If it has none, an editor's click makes one. */
export async function BriefingButton({ dashboard, caller }: { dashboard: string; caller: Caller }): Promise<ReactNode> {
  const briefing = (await briefingsSeenBy(caller)).find((each) => each.dashboard === dashboard);
  if (!briefing) return may(caller, 'edit') && <MakeBriefing dashboard={dashboard} />;
  return (
    <ButtonLink href={`/briefings/${briefing.name}`} variant="secondary" size="sm" prefetch={false}>
      <Newspaper />
      Briefing
    </ButtonLink>
  );
}
