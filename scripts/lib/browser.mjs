import { existsSync } from 'node:fs';
import { attempt, npmCommand } from './commands.mjs';

// The names that playwright.config.ts looks for.
const BROWSERS = ['chromium', 'chromium-browser', 'google-chrome'];

/** Call it once the packages are installed. */
export async function ensureBrowser() {
  const { default: which } = await import('which');
  const { chromium } = await import('@playwright/test');
  const isOnPath = (name) => which.sync(name, { nothrow: true }) !== null;
  if (process.env.CHROMIUM_PATH || BROWSERS.some(isOnPath) || existsSync(chromium.executablePath())) return;

  console.error('Installing Chromium for the browser tests…');
  // Root is most likely in a container, which lacks the system libraries that Playwright's own build needs.
  // Ubuntu's package is a snap, which cannot run there.
  const canUseApt = process.getuid?.() === 0 && isOnPath('apt-get') && !existsSync('/etc/lsb-release');
  if (canUseApt && attempt('apt-get', 'update') && attempt('apt-get', 'install', '--yes', 'chromium')) return;
  const withLibraries = process.getuid?.() === 0 ? ['--with-deps'] : [];
  if (attempt(...npmCommand('exec', '--no', '--', 'playwright', 'install', ...withLibraries, 'chromium'))) return;

  console.error('No browser could be installed. Put Chromium on PATH, or set CHROMIUM_PATH to Chromium or Chrome.');
  process.exit(1);
}
