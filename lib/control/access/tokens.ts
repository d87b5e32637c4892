import type { Caller } from '@/lib/control/access/rights';
import { hashSecret, newSecret, sameSecret } from '@/lib/control/access/secrets';
import { control } from '@/lib/control/connection';

/** Lets people and secret scanners recognise a token that has leaked. */
const PREFIX = 'sgt_';
/** Noting every use would add a disk write to every request. */
const LAST_USE_PRECISION_MS = 60_000;

export interface TokenInfo {
  id: string;
  name: string;
  ending: string;
  createdAt: Date;
  lastUsedAt: Date | null;
}

/** Returns the token, which has its maker's role. Only its hash is kept, so it cannot be shown again. */
export async function issueToken(name: string, { role, userId }: Caller): Promise<string> {
  const token = PREFIX + newSecret();
  await control().apiToken.create({ data: { name, role, userId, hash: hashSecret(token), ending: token.slice(-4) } });
  return token;
}

export function listTokens(): Promise<TokenInfo[]> {
  return control().apiToken.findMany({
    select: { id: true, name: true, ending: true, createdAt: true, lastUsedAt: true },
    orderBy: { createdAt: 'desc' },
  });
}

export async function deleteToken(id: string): Promise<void> {
  await control().apiToken.deleteMany({ where: { id } });
}

export async function callerOfToken(token: string): Promise<Caller | null> {
  const adminToken = process.env.STREAMGAUGE_ADMIN_TOKEN;
  if (adminToken && sameSecret(token, adminToken)) {
    return { name: 'STREAMGAUGE_ADMIN_TOKEN', role: 'admin', userId: null, via: 'token' };
  }

  const found = await control().apiToken.findUnique({ where: { hash: hashSecret(token) } });
  if (!found) return null;
  if (Date.now() - (found.lastUsedAt?.getTime() ?? 0) > LAST_USE_PRECISION_MS) {
    await control().apiToken.updateMany({ where: { id: found.id }, data: { lastUsedAt: new Date() } });
  }
  return { name: `${found.name} (token)`, role: found.role, userId: found.userId, via: 'token' };
}
