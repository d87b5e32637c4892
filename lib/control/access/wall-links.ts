import { hashSecret, newSecret } from '@/lib/control/access/secrets';
import { type Actor, audit } from '@/lib/control/audit';
import { control } from '@/lib/control/connection';
import type { WallLink as Row } from '@/lib/control/generated/sqlite/client';
import { Problem } from '@/lib/problem';

export interface WallLink {
  id: string;
  name: string;
  /** The ids of their definitions: a link follows a rename, and does not open a later dashboard of the same name. */
  dashboards: string[];
  /** How long each screen is shown. */
  seconds: number;
  author: string;
  createdAt: Date;
}

/** Only the secret's hash is kept, so it cannot be shown again. */
export async function issueWallLink({
  dashboards,
  ...link
}: Omit<WallLink, 'id' | 'createdAt'>): Promise<{ id: string; secret: string }> {
  const secret = newSecret();
  const { id } = await control().wallLink.create({
    data: { ...link, dashboards: JSON.stringify(dashboards), hash: hashSecret(secret) },
  });
  return { id, secret };
}

export async function listWallLinks(): Promise<WallLink[]> {
  return (await control().wallLink.findMany({ orderBy: { createdAt: 'desc' } })).map(toLink);
}

export async function wallLinkOf(secret: string): Promise<WallLink | undefined> {
  const row = await control().wallLink.findUnique({ where: { hash: hashSecret(secret) } });
  return row ? toLink(row) : undefined;
}

export async function deleteWallLink(id: string, actor: Actor): Promise<void> {
  const link = await control().wallLink.findUnique({ where: { id } });
  if (!link) throw new Problem(404, 'There is no such wall link.');
  await control().wallLink.deleteMany({ where: { id } });
  await audit(actor, 'wall-link.revoke', link.name);
}

function toLink({ hash: _hash, dashboards, ...link }: Row): WallLink {
  return { ...link, dashboards: JSON.parse(dashboards) as string[] };
}
