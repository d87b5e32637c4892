// A pool's thread when run from source, as in tests. The build puts `tasks.ts`, compiled, under this name.
import { tsImport } from 'tsx/esm/api';

export default (await tsImport('./tasks.ts', import.meta.url)).default;
