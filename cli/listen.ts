import { once } from 'node:events';
import type { Server, ServerResponse } from 'node:http';
import type { AddressInfo } from 'node:net';
import { Problem, type ProblemDetails } from '@/lib/problem';

export async function listen(server: Server, port: number, host: string): Promise<AddressInfo> {
  try {
    await once(server.listen(port, host), 'listening');
  } catch (error) {
    const { code, message } = error as NodeJS.ErrnoException;
    throw new Problem(
      409,
      code === 'EADDRINUSE'
        ? `Port ${port} is in use. Choose another with --port.`
        : `Cannot listen on ${host}:${port}: ${message}`,
    );
  }
  return server.address() as AddressInfo;
}

export function sendProblem(response: ServerResponse, details: ProblemDetails): void {
  response.writeHead(details.status, { 'content-type': 'application/problem+json' }).end(JSON.stringify(details));
}

export function askedToStop(): Promise<unknown> {
  return Promise.race([once(process, 'SIGINT'), once(process, 'SIGTERM')]);
}
