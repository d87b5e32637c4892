import { Radio } from 'lucide-react';
import type { Metadata } from 'next';
import Form from 'next/form';
import type { ReactNode } from 'react';
import { editorKit } from '@/app/(shell)/_editor/kit';
import { BackLink } from '@/app/(shell)/_shell/back-link';
import { AppEditor } from '@/app/(shell)/apps/_edit/app-editor';
import { requireCaller } from '@/app/_api/page';
import { Button } from '@/app/_ui/button';
import { Field } from '@/app/_ui/field';
import { Gallery, GalleryCard } from '@/app/_ui/gallery';
import { Input } from '@/app/_ui/input';
import { PageHeader } from '@/app/_ui/page-header';
import { listDefinitions } from '@/lib/control/catalogue';
import { counted } from '@/lib/counted';
import { freeName } from '@/lib/dashboards/words';
import { targetsOf } from '@/lib/definitions/app';
import { host } from '@/lib/link';

export const metadata: Metadata = { title: 'New app' };

export default async function NewAppPage({
  searchParams,
}: {
  searchParams: Promise<{ topic?: string | string[] }>;
}): Promise<ReactNode> {
  const caller = await requireCaller('edit');
  const topic = (await searchParams).topic?.toString().trim();
  if (topic) {
    const apps = (await listDefinitions('app')).map(({ definition }) => definition);
    const name = freeName(
      topic,
      apps.map((app) => app.name),
    );
    const dataset = freeName(
      name,
      apps.flatMap((app) => targetsOf(app, 'dataset')),
    );
    return (
      <AppEditor
        key={topic}
        kit={await editorKit(caller, 'app', { name, ingress: { topic, egresses: [{ dataset }] } })}
      />
    );
  }

  const topics = await host().worker.topics();
  return (
    <div className="mx-auto max-w-3xl">
      <BackLink href="/apps" label="Apps" />
      <PageHeader
        title="New app"
        description="Which topic should it read? You will see its events go through each step as you build."
      />
      <Gallery>
        {topics.map(({ name, events }) => (
          <GalleryCard key={name} icon={Radio} title={name} href={`/new-app?topic=${encodeURIComponent(name)}`}>
            {counted(events, 'event')}
          </GalleryCard>
        ))}
      </Gallery>
      <Form action="/new-app" className="mt-6 flex max-w-md items-start gap-2 [&>div]:flex-1">
        <Field
          label={topics.length > 0 ? 'Or a new topic' : 'Name its topic'}
          hint="A topic is made on first use. Until then, you can paste sample events."
        >
          <Input name="topic" required autoComplete="off" placeholder="orders" />
        </Field>
        <Button variant="secondary" className="mt-6">
          Continue
        </Button>
      </Form>
    </div>
  );
}
