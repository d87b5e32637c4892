import type { TileData } from '@/lib/dashboards/plan';
import type { Dashboard } from '@/lib/dashboards/schema';
import type { View } from '@/lib/dashboards/view';
import type { ProblemDetails } from '@/lib/problem';

export type TileUpdate = { data: TileData } | { problem: ProblemDetails };

/** How the apps behind a dashboard are doing. */
export interface Pulse {
  /** Measured on the server, so that a wrong clock in the browser does not matter. */
  eventAgeMs: number | null;
  lag: number;
  /** Why the figures may be out of date. */
  trouble?: string;
}

/** What a dashboard's stream carries. It begins with `open`, since the definition or its range may have changed. */
export type StreamMessage =
  | { type: 'open'; dashboard: Dashboard; view: View }
  | { type: 'tile'; index: number; update: TileUpdate }
  | { type: 'pulse'; pulse: Pulse };
