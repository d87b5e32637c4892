import { SearchX } from 'lucide-react';
import type { ReactNode } from 'react';
import { ButtonLink } from '@/app/_ui/button';
import { EmptyState } from '@/app/_ui/empty-state';

export default function NotFound(): ReactNode {
  return (
    <div className="py-[10vh]">
      <EmptyState icon={SearchX} title="There is no such page" action={<ButtonLink href="/">Go home</ButtonLink>}>
        The address may be mistyped, or what it showed may have been removed.
      </EmptyState>
    </div>
  );
}
