import { Webhook } from 'standardwebhooks';
import { secretName, type Secret } from '@/lib/connectors/common';
import { reveal } from '@/lib/control/secrets';

type Sign = (id: string, time: Date, body: string) => string;

/** The secret may hold several keys, separated by spaces, so that a receiver can move to a new one with no gap. */
export async function signer(secret: Secret): Promise<Sign> {
  const texts = (await reveal(secret)).trim().split(/\s+/);
  try {
    const keys = texts.map((text) => new Webhook(text));
    return (id, time, body) => keys.map((key) => key.sign(id, time, body)).join(' ');
  } catch {
    throw new Error(
      `The signing secret ${secretName(secret)} must be whsec_ and then Base64. Make one with: echo whsec_$(openssl rand -base64 32)`,
    );
  }
}
