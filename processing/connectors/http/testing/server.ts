import { once } from 'node:events';
import { createServer } from 'node:http';
import { buffer } from 'node:stream/consumers';
import { onTestFinished } from 'vitest';

/**
 * A local web service for one test. `answer` gets each call, and gives `{ status, headers, json }` or `{ text }`; nothing
 * is an empty 200. `calls` lists them all.
 */
export async function serve(answer: (call, number: number) => unknown = () => undefined) {
  const calls = [];
  const server = createServer(async (request, response) => {
    const text = (await buffer(request).catch(() => '')).toString();
    const { pathname: path, searchParams } = new URL(request.url, 'http://here');
    const { method, url, headers } = request;
    const json = text && headers['content-type'] === 'application/json' ? JSON.parse(text) : undefined;
    const call = { method, url, path, query: Object.fromEntries(searchParams), headers, text, json, time: Date.now() };
    const reply = (await answer(call, calls.push(call))) ?? {};
    response.writeHead(reply.status ?? 200, { 'content-type': 'application/json', ...reply.headers });
    response.end(reply.text ?? JSON.stringify(reply.json));
  }).listen(0, '127.0.0.1');
  await once(server, 'listening');
  const stop = () => void server.close().closeAllConnections();
  onTestFinished(stop);
  return { url: `http://127.0.0.1:${server.address().port}`, calls, stop };
}
