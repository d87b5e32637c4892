import { Download, Ellipsis, Rows3 } from 'lucide-react';
import type { ReactNode } from 'react';
import { useExplore } from '@/app/_tiles/explore';
import { IconButton } from '@/app/_ui/button';
import { Menu, MenuItem } from '@/app/_ui/menu';

export function TileMenu({ title }: { title: string }): ReactNode {
  const { exports, openRecords, actions = [] } = useExplore();
  if (!exports) return null;
  return (
    <Menu
      trigger={
        <IconButton
          icon={Ellipsis}
          label={`Explore ${title}`}
          className="text-faint -my-1.5 -mr-2 group-focus-within/tile:opacity-100 group-hover/tile:opacity-100 aria-expanded:opacity-100 pointer-fine:opacity-40"
        />
      }
    >
      {actions.map(({ icon, label, run }) => (
        <MenuItem key={label} icon={icon} onSelect={run}>
          {label}
        </MenuItem>
      ))}
      <MenuItem icon={Rows3} onSelect={() => openRecords()}>
        Show the records
      </MenuItem>
      <MenuItem icon={Download} href={exports.figures}>
        Figures as CSV
      </MenuItem>
      <MenuItem icon={Download} href={exports.records}>
        Records as CSV
      </MenuItem>
    </Menu>
  );
}
