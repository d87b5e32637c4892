import type { ReactNode } from 'react';
import { Card } from '@/app/_ui/card';

export function Panel({ title, lead, children }: { title: string; lead: ReactNode; children?: ReactNode }): ReactNode {
  return (
    <Card className="grid w-full gap-6 p-7">
      <header>
        <h1 className="text-xl font-semibold tracking-tight">{title}</h1>
        <p className="text-muted mt-1.5">{lead}</p>
      </header>
      {children}
    </Card>
  );
}
