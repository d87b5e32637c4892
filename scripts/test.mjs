// `npm test`: installs and builds what is missing or stale, then runs every test.
import { ensureBrowser } from './lib/browser.mjs';
import { runBin } from './lib/commands.mjs';
import { ensureBuilt, ensureInstalled } from './lib/ready.mjs';

ensureInstalled();
await ensureBrowser();
ensureBuilt();

runBin('vitest', 'run');
runBin('playwright', 'test');
