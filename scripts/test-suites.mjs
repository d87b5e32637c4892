// Every suite, one after the other: some of Playwright's tests stop the servers that Vitest's use.
import { runBin } from './lib/commands.mjs';

runBin('vitest', 'run');
runBin('playwright', 'test');
