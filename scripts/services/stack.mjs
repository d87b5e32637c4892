import { chmod, mkdir, mkdtemp, writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { scratchFolder } from './account.mjs';
import { SERVICES } from './catalogue.mjs';
import { serveControl } from './control-server.mjs';
import { Janitor } from './janitor.mjs';
import { CONTROL_SOCKET, FOLDER_VARIABLE, MANIFEST_FILE } from './manifest.mjs';
import { notice, reason } from './notice.mjs';
import { Server } from './server.mjs';

/** @typedef {import('./types.ts').ServiceName} ServiceName */
/** @typedef {import('./types.ts').Settings} Settings */

/** The servers of one run, and the folder that holds their data. */
export class Stack {
  /** @type {Map<string, Server>} */
  #servers = new Map();
  /** @type {import('./types.ts').Manifest} */
  #manifest = {};
  #folder;
  #settings;
  #janitor;

  /** @param {Settings} settings */
  static async create(settings) {
    const folder = await mkdtemp(join(scratchFolder, 'streamgauge-services-'));
    // The servers' account has to pass through.
    await chmod(folder, 0o711);
    return new Stack(folder, settings);
  }

  /**
   * @param {string} folder
   * @param {Settings} settings
   */
  constructor(folder, settings) {
    this.#folder = folder;
    this.#settings = settings;
    this.#janitor = new Janitor(folder);
  }

  /**
   * @param {ServiceName[]} names
   * @returns {Promise<ServiceName[]>} Those that could not be had.
   */
  async start(names) {
    // The servers' account has to read what is fetched; the command gets the caller's mask back.
    const mask = process.umask(0o022);
    await serveControl(join(this.#folder, CONTROL_SOCKET), this.#servers);
    await Promise.all(names.map((name) => this.#startOne(name)));
    this.#settings.signal.throwIfAborted();
    await writeFile(join(this.#folder, MANIFEST_FILE), JSON.stringify(this.#manifest, null, 2), { mode: 0o600 });
    process.umask(mask);
    return names.filter((name) => !this.#servers.has(name));
  }

  /**
   * A server that is not running is undefined here, so that tests never reach one that the caller's shell names.
   * @returns {Record<string, string | undefined>}
   */
  get variables() {
    const addresses = Object.entries(SERVICES).map(([name, { variable }]) => [
      variable,
      this.#manifest[/** @type {ServiceName} */ (name)]?.address,
    ]);
    return { ...Object.fromEntries(addresses), [FOLDER_VARIABLE]: this.#folder };
  }

  dispose() {
    return this.#janitor.cleanUp();
  }

  /** @param {ServiceName} name */
  async #startOne(name) {
    const began = Date.now();
    try {
      const folder = join(this.#folder, name);
      await mkdir(folder, { mode: 0o700 });
      const launch = await SERVICES[name].prepare(folder, this.#settings);
      const server = new Server(folder, launch, this.#janitor);
      await server.start();
      const { address, version, kafka, key } = launch;
      this.#servers.set(name, server);
      this.#manifest[name] = { address, version, kafka, key, logFile: server.logFile };
      notice(`${name} ${version} is up after ${((Date.now() - began) / 1000).toFixed(1)} s`);
    } catch (error) {
      if (!this.#settings.signal.aborted) notice(`${name} is not available: ${reason(error)}`);
    }
  }
}
