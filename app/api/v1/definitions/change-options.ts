import { z } from 'zod';
import { EDIT_WAYS } from '@/lib/control/editing';
import type { ChangeOptions } from '@/lib/control/changes';
import { parseWith } from '@/lib/definitions/issues';

const search = z.object({ edit: z.enum(EDIT_WAYS).optional() });

export function changeOptionsOf({ url, headers }: Request): ChangeOptions {
  return {
    basedOn: headers.get('if-match')?.replace(/^(W\/)?"|"$/g, ''),
    way: parseWith(search, Object.fromEntries(new URL(url).searchParams)).edit,
  };
}
