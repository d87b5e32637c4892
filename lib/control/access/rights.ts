/**
 * `view`: dashboards, datasets and queries. `inspect`: definitions, apps, topics and raw events.
 * `send`: post events. `edit`: change definitions. `administer`: manage who gets in.
 */
export const RIGHTS = ['view', 'inspect', 'send', 'edit', 'administer'] as const;
export const ROLES = ['viewer', 'editor', 'admin'] as const;

export type Right = (typeof RIGHTS)[number];
export type Role = (typeof ROLES)[number];

const RIGHTS_BY_ROLE = new Map<string, readonly Right[]>([
  ['viewer', ['view']],
  ['editor', ['view', 'inspect', 'send', 'edit']],
  ['admin', RIGHTS],
]);

/** The other rights reach raw events or change apps, and either would get round a list of topics or datasets. */
export const LIMITABLE_RIGHTS: readonly Right[] = ['view', 'send'];

/** What narrows a role. A list that is left out sets no limit. */
export interface Scope {
  rights?: Right[];
  /** Those that it may send to. */
  topics?: string[];
  datasets?: string[];
  /** The ids of their definitions, which follow a rename. */
  dashboards?: string[];
}

export interface Caller extends Scope {
  /** An email address, or a token's name. It is recorded as the author of changes. */
  name: string;
  role: string;
  /** The person who signed in, or who made the token. */
  userId: string | null;
  /** A browser sends a session's cookie by itself, so those calls need more checks. */
  via: 'session' | 'token';
  sessionId?: string;
}

/** A right, or `account`: to manage one's own password and tokens. */
export type Need = Right | 'account';

export function may(caller: Caller, need: Need): boolean {
  // A narrow token that could make another would outlive its own revocation.
  if (need === 'account') return caller.via === 'session' || may(caller, 'administer');
  return (RIGHTS_BY_ROLE.get(caller.role)?.includes(need) ?? false) && (caller.rights?.includes(need) ?? true);
}

export function rightsOf(caller: Caller): Right[] {
  return RIGHTS.filter((right) => may(caller, right));
}
