import { randomInt } from 'node:crypto';
import getPort from 'get-port';

export const HOST = '127.0.0.1';

/**
 * Below the ephemeral range, so that no outgoing connection takes the port while its server is down.
 * Random, so that runs which start together choose differently.
 */
export function freePort() {
  return getPort({ host: HOST, port: Array.from({ length: 100 }, () => randomInt(15_000, 32_000)) });
}

/** @param {string} url */
export async function expectOk(url) {
  const response = await fetch(url, { signal: AbortSignal.timeout(10_000) });
  const body = await response.text();
  if (!response.ok) throw new Error(`${url} answered ${response.status}: ${body}`);
}
