import {
  ChartBarDecreasing,
  ChartCandlestick,
  ChartColumnBig,
  ChartNoAxesCombined,
  ChartPie,
  Funnel,
  Gauge,
  Grid3x3,
  Hash,
  type LucideIcon,
  Table2,
  Text,
  Trophy,
  Waves,
} from 'lucide-react';
import type { Tile } from '@/lib/dashboards/schema';

export const TILE_ICONS: Record<Tile['type'], LucideIcon> = {
  kpi: Hash,
  gauge: Gauge,
  timeseries: ChartNoAxesCombined,
  breakdown: ChartBarDecreasing,
  share: ChartPie,
  histogram: ChartColumnBig,
  heatmap: Grid3x3,
  funnel: Funnel,
  candles: ChartCandlestick,
  leaderboard: Trophy,
  lanes: Waves,
  table: Table2,
  text: Text,
};
