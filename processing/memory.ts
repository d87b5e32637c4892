import { setFlagsFromString } from 'node:v8';

/** V8 spends memory freely for a little speed. A server that runs all day is better off without that. */
export function spareMemory(): void {
  // By default the heap may grow to four times what is live before it is collected.
  setFlagsFromString('--heap-growing-percent=80');
  // Having seen a slice's events outlive one collection, V8 would put all later ones where they are costly to free.
  setFlagsFromString('--no-allocation-site-pretenuring');
  // Prisma's query compiler is WebAssembly, and optimising it takes 70 MB that are never given back.
  setFlagsFromString('--liftoff-only');
}
