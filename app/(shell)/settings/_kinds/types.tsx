import { notFound } from 'next/navigation';
import type { ReactNode } from 'react';
import { listOf } from '@/app/(shell)/_editor/links';
import { iconOf } from '@/app/(shell)/settings/_kinds/type-icons';
import { alternativesOf, blankOf, type Keyed, type Shape, wordsOf } from '@/app/_forms/shape';
import { Gallery, GalleryCard } from '@/app/_ui/gallery';
import { schemas } from '@/lib/definitions/kinds';
import { shapeOf } from '@/lib/definitions/shape-of';

type TypedKind = 'connection' | 'source';

export interface NewPageProps {
  searchParams: Promise<{ new?: string | string[] }>;
}

/** Each with a title, by the name of the type. */
export function typesOf(kind: TypedKind): Map<string, Shape> {
  return new Map(
    alternativesOf(shapeOf(schemas[kind])).map((shape) => {
      const type = String(shape.properties!.type.const);
      return [type, { title: wordsOf(type), ...shape }];
    }),
  );
}

export function blankOfType(kind: TypedKind, type: string): Keyed {
  return blankOf(typesOf(kind).get(type) ?? notFound()) as Keyed;
}

export function TypeGallery({ kind }: { kind: TypedKind }): ReactNode {
  return (
    <AddSection title={`Add a ${kind}`}>
      {[...typesOf(kind)].map(([type, { title, description }]) => (
        <GalleryCard key={type} icon={iconOf(type)} title={title} href={`${listOf(kind)}?new=${type}`}>
          {description}
        </GalleryCard>
      ))}
    </AddSection>
  );
}

export function AddSection({ title, children }: { title: string; children: ReactNode }): ReactNode {
  return (
    <section aria-label={title}>
      <h2 className="mb-3 font-semibold">{title}</h2>
      <Gallery>{children}</Gallery>
    </section>
  );
}
