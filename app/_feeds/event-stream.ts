/** Sends batches of messages as Server-Sent Events, asking for the next only once the last has been taken. */
export function eventStream(
  request: Request,
  lifeMs: number,
  open: (signal: AbortSignal) => AsyncIterator<object[]>,
): Response {
  const ending = new AbortController();
  const timer = setTimeout(end, lifeMs);
  function end(): void {
    clearTimeout(timer);
    ending.abort();
  }
  request.signal.addEventListener('abort', end);

  const batches = open(ending.signal);
  const encoder = new TextEncoder();
  const body = new ReadableStream<Uint8Array>(
    {
      async pull(controller) {
        const { done, value } = await batches.next();
        if (done) {
          end();
          controller.close();
        } else {
          controller.enqueue(encoder.encode(value.map((message) => `data: ${JSON.stringify(message)}\n\n`).join('')));
        }
      },
      cancel: end,
    },
    { highWaterMark: 0 },
  );

  return new Response(body, {
    headers: {
      'Content-Type': 'text/event-stream; charset=utf-8',
      // Compression, in Next.js or a proxy, and nginx's buffer would each hold messages back.
      'Cache-Control': 'no-cache, no-transform',
      'X-Accel-Buffering': 'no',
    },
  });
}
