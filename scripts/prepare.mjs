// npm runs this before it packs, and when it installs from git: a package ships built.
import { ensureBuilt } from './lib/ready.mjs';

ensureBuilt();
