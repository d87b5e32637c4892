import type { Metadata } from 'next';
import type { ReactNode } from 'react';
import { Secrets } from '@/app/(shell)/settings/secrets/secrets';
import { requireCaller } from '@/app/_api/page';
import { keyIsInVariable } from '@/lib/control/sealing';
import { listSecrets, missingSecrets } from '@/lib/control/secrets';

export const metadata: Metadata = { title: 'Secrets' };

export default async function SecretsPage(): Promise<ReactNode> {
  await requireCaller('administer');
  const [stored, missing] = await Promise.all([listSecrets(), missingSecrets()]);

  return (
    <div>
      <Secrets secrets={[...missing, ...stored]} />
      <p className="text-faint mt-4 max-w-2xl text-xs">
        {keyIsInVariable()
          ? 'Encrypted with the key in STREAMGAUGE_SECRET_KEY. Every server and worker needs the same one.'
          : 'Encrypted with the key in secret.key, in the data folder. Keep a copy: without it these cannot be read. For several machines, give each its text as STREAMGAUGE_SECRET_KEY.'}
      </p>
    </div>
  );
}
