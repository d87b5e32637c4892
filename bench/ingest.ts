import { BATCH, BATCHES, KEYS, ROUNDS, ingestRate, makeEvents } from './orders';
import { median, withServer } from './server';

function rateOf(work: () => void): number {
  const began = performance.now();
  work();
  return (BATCH * BATCHES * 1000) / (performance.now() - began);
}

/** HTTP to durable and queryable, against bare `JSON.parse` of the same events. */
export async function ingest(): Promise<void> {
  const { batches, total } = makeEvents();
  const bodies = batches.map((lines) => Buffer.from(lines.join('\n')));
  const arrays = batches.map((lines) => Buffer.from(`[${lines.join()}]`));
  const [byEvent, byBatch, ours]: number[][] = [[], [], []];
  await withServer(async (server) => {
    for (let round = 0; round < ROUNDS; round++) {
      byEvent.push(rateOf(() => batches.forEach((lines) => lines.forEach((line) => JSON.parse(line)))));
      byBatch.push(rateOf(() => arrays.forEach((array) => JSON.parse(array.toString()))));
      ours.push(await ingestRate(server, `round-${round}`, bodies, total));
    }
  });

  console.log(
    `${BATCH * BATCHES} events of ${Math.round(bodies[0].length / BATCH)} bytes, ${KEYS} keys, ${ROUNDS} rounds; events/s:`,
  );
  const thousands = (rate: number): string => `${Math.round(rate / 1000)}k`;
  const measured = {
    'HTTP to queryable': ours,
    'JSON.parse, event by event': byEvent,
    'JSON.parse, batch by batch': byBatch,
  };
  for (const [name, rates] of Object.entries(measured)) {
    const ratio = rates === ours ? '' : `; we reach 1/${(median(rates) / median(ours)).toFixed(1)}`;
    console.log(
      `  ${name.padEnd(27)} median ${thousands(median(rates))}, from ${thousands(Math.min(...rates))} to ${thousands(Math.max(...rates))}${ratio}`,
    );
  }
}
