import { expect, test, vi } from 'vitest';
import { readText } from '@/app/_api/body';
import { limits } from '@/lib/limits';

const requestOf = (pull: (stream: ReadableStreamDefaultController) => void) =>
  new Request('http://localhost', { method: 'PUT', body: new ReadableStream({ pull }), duplex: 'half' } as RequestInit);

test('a body that is too large is refused, and still read to its end', async () => {
  let chunksLeft = 10;
  const request = requestOf((stream) => {
    stream.enqueue(new Uint8Array(limits.definitionBytesMax));
    if (--chunksLeft === 0) stream.close();
  });
  await expect(readText(request)).rejects.toMatchObject({ details: { status: 413 } });
  await vi.waitFor(() => expect(chunksLeft).toBe(0));
});

test('a broken connection is not a fault of the server', async () => {
  const request = requestOf((stream) => stream.error(new Error('aborted')));
  await expect(readText(request)).rejects.toMatchObject({ details: { status: 400 } });
});
