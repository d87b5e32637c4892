import { Lock } from 'lucide-react';
import type { ReactNode } from 'react';
import { ButtonLink } from '@/app/_ui/button';
import { EmptyState } from '@/app/_ui/empty-state';

export default function Forbidden(): ReactNode {
  return (
    <div className="py-[10vh]">
      <EmptyState
        icon={Lock}
        title="Your role does not open this page"
        action={<ButtonLink href="/dashboards">Go to your dashboards</ButtonLink>}
      >
        Viewers see dashboards. Editors also work with data and apps, and admins manage people. If you need more than
        you have, an admin can change your role.
      </EmptyState>
    </div>
  );
}
