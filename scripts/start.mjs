// `npm start [-- flags]`: installs and builds what is missing or stale, then serves.
import { ensureBuilt, ensureInstalled } from './lib/ready.mjs';

ensureInstalled();
ensureBuilt();

// In this process, so that signals reach the server.
process.argv.splice(2, 0, 'start');
await import('../bin/streamgauge.js');
