import { z } from 'zod';
import { connectionFields } from './common';

export const folderConnection = z
  .strictObject({
    ...connectionFields,
    type: z.literal('folder'),
    path: z
      .string()
      .regex(/^(?:\/|[A-Za-z]:[\\/])[^\0]*$/, 'Give the whole path, such as /srv/exports.')
      .describe('A folder on the worker’s machine, inside one that STREAMGAUGE_FOLDERS allows.'),
  })
  .meta({ title: 'Folder', description: 'A folder of files to read or write.' });

export type FolderConnection = z.infer<typeof folderConnection>;
