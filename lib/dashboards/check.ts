import { IANAZone } from 'luxon';
import type { Dashboard } from '@/lib/dashboards/schema';

export function checkDashboard(
  dashboard: Dashboard,
  report: (path: (string | number)[], message: string) => void,
): void {
  if (dashboard.timeZone !== undefined && !IANAZone.isValidZone(dashboard.timeZone)) {
    report(['timeZone'], `“${dashboard.timeZone}” is not a time zone. Use a name such as Europe/London.`);
  }
}
