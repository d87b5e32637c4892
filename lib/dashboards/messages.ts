import type { TileData } from '@/lib/dashboards/plan';
import type { Dashboard } from '@/lib/dashboards/schema';
import type { View } from '@/lib/dashboards/view';
import type { ProblemDetails } from '@/lib/problem';

export interface Showing {
  dashboard: Dashboard;
  view: View;
  /** What is wrong with the URL, if the usual view is shown instead. */
  fault?: string;
}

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
  | ({ type: 'open' } & Showing)
  | { type: 'tile'; index: number; update: TileUpdate }
  | { type: 'pulse'; pulse: Pulse }
  | { type: 'refused'; problem: ProblemDetails }
  // All that the feed of incidents says. `mark` changes when any of them does.
  | { type: 'incidents'; count: number; mark: string };

/** A dashboard at a URL's query string, a builder's unsaved one, or one that a wall link opens, by its id. */
export type FeedRequest =
  { name: string; search: string } | { draft: Dashboard } | { link: string; id: string } | { incidents: true };

/** On a stream that several feeds share. `feed` is the request's key. */
export type SharedMessage = StreamMessage & { feed: string };
