import { createServer } from 'node:http';
import { createServer as createTlsServer } from 'node:https';
import { buffer } from 'node:stream/consumers';
import { OPENSEARCH_URL } from './stores';

/**
 * A proxy in front of the real server. Its `handle` gets each request, and `pass` to send it on with any other body,
 * and gives the `{ status, body }` to answer with.
 */
export async function startGateway(tls = undefined) {
  const gateway = { url: '', handle: (_request, pass) => pass(), close: () => {} };
  async function serve(incoming, outgoing) {
    const { method, url, headers } = incoming;
    const request = { method, url, headers, body: (await buffer(incoming)).toString() };
    async function pass(body = request.body) {
      const type = { 'content-type': headers['content-type'] ?? 'application/json' };
      const reply = await fetch(OPENSEARCH_URL + url, { method, headers: type, body: body || undefined });
      return { status: reply.status, body: JSON.parse((await reply.text()) || '{}') };
    }
    const { status, body } = await gateway.handle(request, pass);
    outgoing.writeHead(status, { 'content-type': 'application/json' }).end(JSON.stringify(body));
  }
  const server = tls ? createTlsServer(tls, serve) : createServer(serve);
  await new Promise((resolve) => server.listen(0, '127.0.0.1', resolve));
  gateway.url = `${tls ? 'https' : 'http'}://127.0.0.1:${server.address().port}`;
  gateway.close = () => server.close().closeAllConnections();
  return gateway;
}
