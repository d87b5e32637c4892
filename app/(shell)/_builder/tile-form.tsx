import { type ReactNode, useState } from 'react';
import type { DraftTile } from '@/app/(shell)/_builder/draft';
import { typeOf } from '@/app/(shell)/_builder/tile-gallery';
import { titleFor } from '@/app/(shell)/_builder/titles';
import type { Editor } from '@/app/(shell)/_builder/use-editor';
import type { DatasetChoices, DefinitionChoice } from '@/app/_forms/context';
import { SchemaForm } from '@/app/_forms/schema-form';
import { convert, type Keyed, withKey } from '@/app/_forms/shape';
import { Field } from '@/app/_ui/field';
import { Select } from '@/app/_ui/input';
import { GRID } from '@/lib/dashboards/layout';
import type { Tile } from '@/lib/dashboards/schema';
import type { Issue } from '@/lib/problem';

/** In the order that people decide them. */
const FEATURED = [
  'title',
  'dataset',
  'text',
  'measure',
  'field',
  'by',
  'split',
  'lane',
  'marker',
  'case',
  'detail',
  'steps',
  'close',
  'columns',
  'style',
  'format',
  'where',
];

interface TileFormProps {
  tile: DraftTile;
  editor: Editor;
  issues: Issue[];
  datasets: DatasetChoices[];
  definitions: DefinitionChoice[];
  suggest(type: Tile['type'], dataset: string): Promise<Keyed | undefined>;
}

export function TileForm({
  tile: { key, value, suggestedTitle },
  editor,
  issues,
  datasets,
  definitions,
  suggest,
}: TileFormProps): ReactNode {
  const usual = editor.draft.settings.dataset as string | undefined;
  const nameIn = (tile: Keyed): string => String(tile.dataset ?? usual ?? '');
  const titleOf = (tile: Keyed): string | undefined =>
    titleFor(
      tile,
      datasets.find(({ name }) => name === nameIn(tile)),
    );
  // A title follows what the tile shows until someone writes their own.
  const [isOwnTitle, setOwnTitle] = useState(() => value.title !== suggestedTitle && value.title !== titleOf(value));
  const { width, height } = editor.sizeOf(value);

  function change(next: Keyed): void {
    if (next.title !== value.title) setOwnTitle(true);
    const title = titleOf(next);
    const follows = !isOwnTitle && next.title === value.title && title !== undefined && title !== titleOf(value);
    editor.setTile(key, follows ? { ...next, title } : next);
  }

  async function changeType(type: Tile['type']): Promise<void> {
    const starter = await suggest(type, nameIn(value));
    const shape = editor.shapeOf({ type });
    if (!starter) return;
    const kept = Object.entries(convert(value, shape) as Keyed).filter(([name]) => name in value);
    // The starter's format and direction are its own measure's.
    const added =
      'measure' in value && 'measure' in starter
        ? withKey(withKey(starter, 'format', undefined), 'good', undefined)
        : starter;
    const next = { ...added, ...Object.fromEntries(kept) };
    editor.setTile(key, isOwnTitle ? next : { ...next, title: titleOf(next) ?? starter.title });
  }

  return (
    <div className="grid grid-cols-1 gap-4">
      <div className="grid grid-cols-[minmax(0,5fr)_minmax(0,3fr)_minmax(0,3fr)] gap-2">
        <Field label="Type">
          <Select value={String(value.type)} onChange={({ target }) => void changeType(target.value as Tile['type'])}>
            {editor.tileShapes.map((shape) => (
              <option key={typeOf(shape)} value={typeOf(shape)}>
                {shape.title}
              </option>
            ))}
          </Select>
        </Field>
        <Field label="Width">
          <Select value={width} onChange={({ target }) => editor.resize(key, { width: Number(target.value) })}>
            <Numbers from={GRID.columnsMin} to={GRID.columns} />
          </Select>
        </Field>
        <Field label="Height">
          <Select
            value={height ?? ''}
            onChange={({ target }) => editor.resize(key, { height: Number(target.value) || undefined })}
          >
            <option value="">Auto</option>
            <Numbers from={GRID.rowsMin} to={GRID.rowsMax} />
          </Select>
        </Field>
      </div>
      <SchemaForm
        key={String(value.type)}
        shape={editor.shapeOf(value)}
        value={value}
        onChange={change}
        issues={issues}
        datasets={datasets}
        definitions={definitions}
        dataset={usual}
        omit={['width', 'height']}
        featured={FEATURED}
      />
    </div>
  );
}

function Numbers({ from, to }: { from: number; to: number }): ReactNode {
  return Array.from({ length: to - from + 1 }, (_, index) => <option key={index}>{from + index}</option>);
}
