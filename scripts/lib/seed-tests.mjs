// Every property test is seeded, so a failure always comes again. SEED=n tries others.
import fc from 'fast-check';

fc.configureGlobal({ seed: Number(process.env.SEED ?? 1) });
