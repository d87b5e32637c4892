import { clsx } from 'clsx';
import { LoaderCircle } from 'lucide-react';
import { type ReactNode, useState } from 'react';
import { TILE_ICONS } from '@/app/(shell)/_shell/tile-icons';
import type { Shape } from '@/app/_forms/shape';
import { Dialog } from '@/app/_ui/dialog';
import type { Tile } from '@/lib/dashboards/schema';

export function typeOf(shape: Shape): Tile['type'] {
  return shape.properties?.type.const as Tile['type'];
}

interface TileGalleryProps {
  shapes: Shape[];
  /** The gallery stays until this closes it, or the last tile's form would pass for the new one's. */
  onPick(type: Tile['type']): Promise<void>;
  onClose(): void;
}

export function TileGallery({ shapes, onPick, onClose }: TileGalleryProps): ReactNode {
  const [picked, setPicked] = useState<Tile['type']>();
  function pick(type: Tile['type']): void {
    if (!picked) void onPick(type);
    setPicked(picked ?? type);
  }

  return (
    <Dialog wide title="Add a tile" description="It starts with something that suits the dataset." onClose={onClose}>
      <div className="grid gap-2 sm:grid-cols-2 md:grid-cols-3">
        {shapes.map((shape) => {
          const type = typeOf(shape);
          const Icon = type === picked ? LoaderCircle : TILE_ICONS[type];
          return (
            <button
              key={type}
              className="hover:border-accent hover:bg-accent-soft/40 flex items-start gap-3 rounded-xl border p-3 text-left transition"
              onClick={() => pick(type)}
            >
              <span className="bg-accent-soft text-accent-ink grid size-9 shrink-0 place-items-center rounded-lg">
                <Icon className={clsx('size-4.5', type === picked && 'animate-spin')} />
              </span>
              <span className="text-muted text-xs">
                <b className="text-ink block text-[13px]/5 font-semibold">{shape.title}</b> {shape.description}
              </span>
            </button>
          );
        })}
      </div>
    </Dialog>
  );
}
