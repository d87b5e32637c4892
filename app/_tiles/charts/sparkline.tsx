import type { ReactNode } from 'react';
import { Picture } from '@/app/_tiles/charts/picture';
import { sparkConfig } from '@/app/_tiles/charts/trend-config';
import type { Trend } from '@/lib/dashboards/tiles/trend';

export function Sparkline({ trend, label }: { trend: Trend; label: string }): ReactNode {
  return <Picture configure={(palette) => sparkConfig(trend, palette)} label={label} />;
}
