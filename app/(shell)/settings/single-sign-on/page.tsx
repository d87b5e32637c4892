import type { Metadata } from 'next';
import type { ReactNode } from 'react';
import { ProviderForm } from '@/app/(shell)/settings/single-sign-on/provider-form';
import { requireCaller } from '@/app/_api/page';
import { callbackUrl } from '@/app/_api/single-sign-on';
import { Badge } from '@/app/_ui/badge';
import { CodeBlock } from '@/app/_ui/code-block';
import { PageHeader } from '@/app/_ui/page-header';
import { describeProvider } from '@/lib/control/access/provider';

export const metadata: Metadata = { title: 'Single sign-on' };

export default async function SingleSignOnPage(): Promise<ReactNode> {
  await requireCaller('administer');
  const provider = await describeProvider();
  return (
    <div className="max-w-2xl">
      <PageHeader
        title="Single sign-on"
        badge={<Badge tone={provider ? 'good' : 'neutral'}>{provider ? 'On' : 'Off'}</Badge>}
        description="Let people sign in through an OpenID Connect provider. Register Streamgauge there as a web application, then fill in what it gives you. Passwords go on working."
      />
      <CodeBlock label="The redirect URI to register" code={callbackUrl()} wrap className="mb-4" />
      <ProviderForm provider={provider} />
    </div>
  );
}
