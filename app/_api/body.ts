import { limits } from '@/lib/limits';
import { messageOf, Problem } from '@/lib/problem';

/** If the reader stops early the rest is thrown away, so that the client gets the reason and can use its connection again. */
export async function* bodyChunks(request: Request): AsyncIterable<Uint8Array> {
  if (!request.body) return;
  try {
    yield* request.body.values({ preventCancel: true });
  } catch {
    throw new Problem(400, 'The connection broke before the end of the body.');
  } finally {
    request.body.pipeTo(new WritableStream()).catch(() => {});
  }
}

/** For bodies that are written by hand. Events are streamed instead. */
export async function readText(request: Request): Promise<string> {
  const chunks: Uint8Array[] = [];
  let bytes = 0;
  for await (const chunk of bodyChunks(request)) {
    bytes += chunk.length;
    if (bytes > limits.definitionBytesMax) {
      throw new Problem(
        413,
        `This call takes at most ${limits.definitionBytesMax / 2 ** 20} MB. Events go to /api/v1/topics/{topic}/events.`,
      );
    }
    chunks.push(chunk);
  }
  try {
    return new TextDecoder('utf-8', { fatal: true }).decode(Buffer.concat(chunks));
  } catch {
    throw new Problem(400, 'The body is not UTF-8 text.');
  }
}

export async function readJson(request: Request): Promise<unknown> {
  const text = await readText(request);
  try {
    return JSON.parse(text);
  } catch (error) {
    throw new Problem(400, `The body is not JSON: ${messageOf(error)}`);
  }
}
