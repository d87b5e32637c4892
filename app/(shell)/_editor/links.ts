const IN_SETTINGS = ['connection', 'source', 'dataset', 'topic'];

export const listOf = (kind: string): string => `${IN_SETTINGS.includes(kind) ? '/settings' : ''}/${kind}s`;

export const pageOf = (kind: string, name: string): string => `${listOf(kind)}/${encodeURIComponent(name)}`;

/** A setting has no page but its editor, so one leaves that for the list. */
export const pageAfter = (kind: string, name: string): string =>
  IN_SETTINGS.includes(kind) ? listOf(kind) : pageOf(kind, name);
