import { withSearch } from '@/lib/dashboards/links';

/** A step in the browser's history that renders nothing on the server: the stream brings the new figures. */
export function pushSearch(params: URLSearchParams): void {
  history.pushState(null, '', withSearch(location.pathname, params));
}
