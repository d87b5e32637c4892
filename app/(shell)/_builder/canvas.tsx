import { DndContext, DragOverlay, MouseSensor, pointerWithin, TouchSensor, useSensor, useSensors } from '@dnd-kit/core';
import { SortableContext } from '@dnd-kit/sortable';
import { Move } from 'lucide-react';
import { type ReactNode, useState } from 'react';
import { CanvasTile, KEYS_HINT_ID } from '@/app/(shell)/_builder/canvas-tile';
import type { Editor } from '@/app/(shell)/_builder/use-editor';
import type { Preview } from '@/app/(shell)/_builder/use-preview';
import { Grid } from '@/app/_tiles/tile-grid';
import { popoverClass } from '@/app/_ui/card';

/** Tiles differ in size, so none makes way during a drag: a bar shows where the tile will land. */
const stayPut = (): null => null;

// The editor announces moves itself, the same way for mouse and keyboard.
const say = (): undefined => undefined;
const SILENT = { announcements: { onDragStart: say, onDragOver: say, onDragEnd: say, onDragCancel: say } };

interface CanvasProps {
  editor: Editor;
  preview: Preview;
  onOpen(key: number): void;
  /** After the last tile. */
  children: ReactNode;
}

export function Canvas({ editor, preview, onOpen, children }: CanvasProps): ReactNode {
  const { tiles } = editor.draft;
  const keys = tiles.map(({ key }) => key);
  const [dragged, setDragged] = useState<number>();
  const sensors = useSensors(
    useSensor(MouseSensor, { activationConstraint: { distance: 6 } }),
    // A finger that moves at once is scrolling.
    useSensor(TouchSensor, { activationConstraint: { delay: 250, tolerance: 8 } }),
  );

  return (
    <DndContext
      id="canvas"
      sensors={sensors}
      collisionDetection={pointerWithin}
      accessibility={SILENT}
      onDragStart={({ active }) => setDragged(Number(active.id))}
      onDragCancel={() => setDragged(undefined)}
      onDragEnd={({ active, over }) => {
        setDragged(undefined);
        if (over) editor.move(Number(active.id), keys.indexOf(Number(over.id)));
      }}
    >
      <SortableContext items={keys} strategy={stayPut}>
        <Grid>
          {tiles.map((tile) => (
            <CanvasTile key={tile.key} tile={tile} editor={editor} preview={preview} onOpen={onOpen} />
          ))}
          {children}
        </Grid>
      </SortableContext>
      <DragOverlay dropAnimation={null}>
        {dragged !== undefined && (
          <div className="border-accent bg-accent/8 grid size-full cursor-grabbing place-items-center rounded-xl border-2">
            <p className={`${popoverClass} flex items-center gap-2 px-3 py-2 font-medium`}>
              <Move className="text-accent-ink size-4" />
              {String(tiles[keys.indexOf(dragged)]?.value.title ?? '')}
            </p>
          </div>
        )}
      </DragOverlay>
      <p id={KEYS_HINT_ID} className="text-faint mt-4 text-xs max-lg:hidden">
        Drag a tile to move it, or its corner to resize it. With the keyboard: arrows move, Shift and arrows resize,
        Enter edits, D duplicates and Delete removes.
      </p>
    </DndContext>
  );
}
