import { FlaskConical } from 'lucide-react';
import { Badge } from '@/app/_ui/badge';
import { DEMO_PREFIX } from '@/lib/definitions/names';

/** Shows only beside a part of the demo. */
export function SimulatedBadge({ name }: { name: string }) {
  if (!name.startsWith(DEMO_PREFIX)) return null;
  return (
    <Badge tone="accent">
      <FlaskConical />
      Simulated data
    </Badge>
  );
}
