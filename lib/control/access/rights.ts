/**
 * `view`: dashboards, datasets and queries. `inspect`: definitions, apps, topics and raw events.
 * `send`: post events. `edit`: change definitions. `administer`: manage who gets in.
 */
const RIGHTS = ['view', 'inspect', 'send', 'edit', 'administer'] as const;

export type Right = (typeof RIGHTS)[number];

const RIGHTS_BY_ROLE = new Map<string, readonly Right[]>([
  ['viewer', ['view']],
  ['editor', ['view', 'inspect', 'send', 'edit']],
  ['admin', RIGHTS],
]);

export interface Caller {
  /** An email address, or a token's name. It is recorded as the author of changes. */
  name: string;
  role: string;
  /** The person who signed in, or who made the token. */
  userId: string | null;
  /** A browser sends a session's cookie by itself, so those calls need more checks. */
  via: 'session' | 'token';
}

export function may(caller: Caller, right: Right): boolean {
  return RIGHTS_BY_ROLE.get(caller.role)?.includes(right) ?? false;
}
