import { useSortable } from '@dnd-kit/sortable';
import { clsx } from 'clsx';
import { Copy, PencilRuler, Trash2 } from 'lucide-react';
import { type KeyboardEvent, type PointerEvent, type ReactNode, useEffect, useRef, useState } from 'react';
import type { DraftTile } from '@/app/(shell)/_builder/draft';
import { clamp, type Editor } from '@/app/(shell)/_builder/use-editor';
import type { Preview } from '@/app/(shell)/_builder/use-preview';
import { TileLoading, TileMessage } from '@/app/_tiles/states';
import { TileCard } from '@/app/_tiles/tile-card';
import { Cell } from '@/app/_tiles/tile-grid';
import { IconButton } from '@/app/_ui/button';
import { cardClass, popoverClass } from '@/app/_ui/card';
import { GRID, rowsOfTile, type Sized } from '@/lib/dashboards/layout';

export const KEYS_HINT_ID = 'tile-keys';

export function focusTile(key: number | undefined): void {
  document.getElementById(`tile-${key}`)?.focus();
}

const ARROWS = new Map([
  ['ArrowLeft', -1],
  ['ArrowUp', -1],
  ['ArrowRight', 1],
  ['ArrowDown', 1],
]);

interface CanvasTileProps {
  tile: DraftTile;
  editor: Editor;
  preview: Preview;
  onOpen(key: number): void;
}

export function CanvasTile({ tile: { key, value }, editor, preview, onOpen }: CanvasTileProps): ReactNode {
  const { setNodeRef, listeners, transform, transition, isDragging, isOver, index, activeIndex } = useSortable({
    id: key,
  });
  const [stretched, setStretched] = useState<Sized>();
  const handle = useRef<HTMLButtonElement>(null);
  const size = stretched ?? editor.sizeOf(value);
  const title = String(value.title ?? 'Untitled');
  const isSelected = editor.selected === key;
  const { tile, update, issues } = preview.of(key);

  useEffect(() => {
    if (isSelected || document.activeElement === handle.current) handle.current?.scrollIntoView({ block: 'nearest' });
  }, [isSelected, index]);

  function remove(): void {
    const { tiles } = editor.draft;
    focusTile((tiles[index + 1] ?? tiles[index - 1])?.key);
    editor.remove(key);
  }

  function onKeyDown(event: KeyboardEvent): void {
    if (event.ctrlKey || event.metaKey || event.altKey) return;
    const step = ARROWS.get(event.key);
    if (step && !event.shiftKey) editor.move(key, index + step);
    else if (step && /Left|Right/.test(event.key)) editor.resize(key, { width: size.width + step });
    else if (step) editor.resize(key, { height: rowsOfTile(size) + step });
    else if (event.key === 'Delete' || event.key === 'Backspace') remove();
    else if (event.key.toLowerCase() === 'd') editor.duplicate(key);
    else return;
    event.preventDefault();
  }

  return (
    <Cell
      ref={setNodeRef}
      size={size}
      style={{ transform: transform ? `translate(${transform.x}px, ${transform.y}px)` : undefined, transition }}
      className={clsx('group/cell relative', isDragging && 'opacity-40')}
    >
      {tile && tile.type === value.type ? (
        <TileCard tile={{ ...tile, title }} update={update} timeZone={preview.feed.view.timeZone} />
      ) : (
        <section
          aria-label={title}
          aria-busy={issues.length === 0}
          className={clsx(
            cardClass,
            'flex flex-col overflow-hidden p-4 lg:px-5',
            issues.length > 0 && 'border-line-strong border-dashed',
          )}
        >
          <h2 className="mb-1 truncate leading-5 font-semibold">{title}</h2>
          {issues.length > 0 ? (
            <TileMessage icon={PencilRuler} title="Not ready yet">
              {[issues[0].path, issues[0].message].filter(Boolean).join(': ')}
            </TileMessage>
          ) : (
            <TileLoading small={false} />
          )}
        </section>
      )}
      <button
        ref={handle}
        id={`tile-${key}`}
        aria-label={`Edit ${title}`}
        aria-describedby={KEYS_HINT_ID}
        aria-current={isSelected || undefined}
        className="ring-accent hover:ring-accent/40 aria-[current]:ring-accent absolute inset-0 z-10 cursor-grab! scroll-m-20 rounded-xl transition-shadow hover:ring-2 aria-[current]:ring-2 max-lg:scroll-mb-[58dvh]"
        {...listeners}
        onKeyDown={onKeyDown}
        // A key press has no position, and should lead on into the form.
        onClick={({ detail }) => (detail === 0 ? onOpen(key) : editor.select(key))}
      />
      <div
        className={clsx(
          popoverClass,
          'shadow-card! absolute top-2 right-2 z-10! flex group-hover/cell:visible',
          !isSelected && 'invisible',
        )}
      >
        <IconButton
          icon={Copy}
          label={`Duplicate ${title}`}
          tabIndex={-1}
          disabled={editor.isFull}
          onClick={() => editor.duplicate(key)}
        />
        <IconButton icon={Trash2} label={`Remove ${title}`} tabIndex={-1} onClick={remove} />
      </div>
      <Corner
        size={editor.sizeOf(value)}
        visible={isSelected}
        onStretch={setStretched}
        onEnd={() => {
          if (stretched) editor.resize(key, stretched);
          setStretched(undefined);
        }}
      />
      {stretched && (
        <p className="bg-accent absolute right-7 bottom-2 z-10 rounded-md px-1.5 py-0.5 text-xs font-medium text-white tabular-nums">
          {size.width} × {rowsOfTile(size)}
        </p>
      )}
      {isOver && !isDragging && (
        <span
          className={clsx(
            'bg-accent absolute inset-y-0 w-1 rounded-full',
            activeIndex < index ? '-right-2.5' : '-left-2.5',
          )}
        />
      )}
    </Cell>
  );
}

interface CornerProps {
  size: Sized;
  visible: boolean;
  onStretch(size: Sized): void;
  onEnd(): void;
}

/** Goes by how far the pointer has moved, since the tile itself may jump to another row as it grows. */
function Corner({ size, visible, onStretch, onEnd }: CornerProps): ReactNode {
  const start = useRef<{ x: number; y: number; columnPx: number; rows: number }>(undefined);
  const rowPx = GRID.rowPx + GRID.gapPx;

  function onPointerDown({ currentTarget, pointerId, pageX, pageY }: PointerEvent): void {
    const { width, height } = currentTarget.parentElement!.getBoundingClientRect();
    const rows = Math.round((height + GRID.gapPx) / rowPx);
    start.current = { x: pageX, y: pageY, columnPx: (width + GRID.gapPx) / size.width, rows };
    currentTarget.setPointerCapture(pointerId);
  }

  function onPointerMove({ pageX, pageY }: PointerEvent): void {
    if (!start.current) return;
    const { x, y, columnPx, rows } = start.current;
    const [across, down] = [Math.round((pageX - x) / columnPx), Math.round((pageY - y) / rowPx)];
    onStretch({
      ...size,
      width: clamp(size.width + across, GRID.columnsMin, GRID.columns),
      height: down === 0 ? size.height : clamp(rows + down, GRID.rowsMin, GRID.rowsMax),
    });
  }

  return (
    <span
      title="Drag to resize"
      className={clsx(
        'absolute -right-1 -bottom-1 z-10 size-7 cursor-nwse-resize touch-none p-2 select-none group-hover/cell:opacity-100 max-lg:hidden',
        !visible && 'opacity-0',
      )}
      onPointerDown={onPointerDown}
      onPointerMove={onPointerMove}
      onLostPointerCapture={() => {
        start.current = undefined;
        onEnd();
      }}
    >
      <span className="border-accent block size-full rounded-br-md border-r-2 border-b-2" />
    </span>
  );
}
