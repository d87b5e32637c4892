import { once } from 'node:events';
import { createServer } from 'node:http';
import { reason } from './notice.mjs';

/**
 * Answers `POST /NAME/start`, `/NAME/stop` and `/NAME/kill` once the work is done.
 * @param {string} socketPath
 * @param {Map<string, import('./server.mjs').Server>} servers
 */
export async function serveControl(socketPath, servers) {
  const control = createServer(async (request, response) => {
    const [, name, action] = (request.url ?? '').split('/');
    try {
      const server = servers.get(name);
      if (!server) throw new Error('it is not part of this run.');
      if (action !== 'start' && action !== 'stop' && action !== 'kill') throw new Error('there is no such action.');
      await server[action]();
      response.writeHead(204).end();
    } catch (error) {
      response.writeHead(500).end(reason(error));
    }
  });
  await once(control.listen(socketPath), 'listening');
}
