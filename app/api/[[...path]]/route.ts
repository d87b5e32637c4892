import { refuseWith } from '@/app/_api/access';
import { Problem } from '@/lib/problem';

const unknown = refuseWith(({ url }) => new Problem(404, `The API has nothing at ${new URL(url).pathname}.`));

export { unknown as GET, unknown as POST, unknown as PUT, unknown as PATCH, unknown as DELETE, unknown as OPTIONS };
