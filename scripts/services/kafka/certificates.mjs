import { readFile, writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { HOST } from '../network.mjs';
import { runTool } from '../tool.mjs';

/**
 * Makes a throwaway CA, certificates from it for the broker and a client, and one that it did not sign.
 * @param {string} openssl
 * @param {string} folder
 */
export async function makeCertificates(openssl, folder) {
  /**
   * @param {string} name
   * @param {string[]} [options]
   */
  async function make(name, options = []) {
    const pair = { certFile: join(folder, `${name}.crt`), keyFile: join(folder, `${name}.key`) };
    const key = ['-newkey', 'ec', '-pkeyopt', 'ec_paramgen_curve:P-256', '-noenc', '-keyout', pair.keyFile];
    const certificate = ['-x509', '-days', '30', '-subj', `/CN=streamgauge-test-${name}`, '-out', pair.certFile];
    await runTool([openssl, 'req', ...key, ...certificate, ...options]);
    return pair;
  }

  const ca = await make('ca');
  const signed = ['-CA', ca.certFile, '-CAkey', ca.keyFile, '-addext', 'basicConstraints=critical,CA:FALSE'];
  const broker = await make('broker', [...signed, '-addext', `subjectAltName=IP:${HOST},DNS:localhost`]);
  // Kafka wants the key and its certificate in one file.
  const keystoreFile = join(folder, 'broker.pem');
  await writeFile(keystoreFile, [await readFile(broker.keyFile), await readFile(broker.certFile)]);
  return { caFile: ca.certFile, keystoreFile, client: await make('client', signed), stranger: await make('stranger') };
}
