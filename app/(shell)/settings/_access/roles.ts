import type { Role } from '@/lib/control/access/rights';

export const ROLE_WORDS: Record<Role, { label: string; hint: string }> = {
  viewer: { label: 'Viewer', hint: 'Sees dashboards and their records, but never raw events.' },
  editor: { label: 'Editor', hint: 'Sees all data, and builds apps and dashboards.' },
  admin: { label: 'Admin', hint: 'Also manages people, secrets and wall links.' },
};
