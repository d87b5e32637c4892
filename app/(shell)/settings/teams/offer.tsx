import type { ReactNode } from 'react';
import type { Team } from '@/lib/control/access/teams';

/** What a team can be given. */
export interface Offer {
  viewers: string[];
  datasets: string[];
  dashboards: { value: string; label: string; datasets: string[] }[];
}

export type Lists = Pick<Team, 'dashboards' | 'datasets' | 'members'>;

/** Says which of a team's dashboards read a dataset that it lacks. */
export function HiddenDashboards({ team, offer }: { team: Lists; offer: Offer }): ReactNode {
  return offer.dashboards.map(({ value, label, datasets }) => {
    const lacking = datasets.filter((name) => !team.datasets.includes(name));
    if (!team.dashboards.includes(value) || lacking.length === 0) return null;
    return (
      <p key={value} className="text-warn text-[13px]">
        {label} stays hidden, because it also reads {lacking.join(', ')}.
      </p>
    );
  });
}
