import type { Destination } from '@/lib/definitions/egress';
import { limits } from '@/lib/limits';
import type { Fields } from '@/lib/records/value';
import { sortable } from '../runtime/row-keys';

/** Records as JSON, one to a line. */
export interface Chunk {
  text: string;
  count: number;
}

/** When records were made, and the settings that they were made for, which an edit does not change. */
export interface Label {
  time: number;
  destination: Destination;
}

export interface StoredChunk extends Label {
  lines: string[];
}

export const chunkKey = (target: string, number: number): string => `chunk|${target}|${sortable(number)}`;
export const refusedKey = (target: string, shipment: number): string => `refused|${target}|${sortable(shipment)}`;

export const bytesOf = (lines: string[]): number => lines.reduce((sum, line) => sum + Buffer.byteLength(line) + 1, 0);

export function packChunk({ time, destination }: Label, lines: string[]): string {
  return [JSON.stringify({ time, destination }), ...lines].join('\n');
}

export function unpackChunk(stored: string): StoredChunk {
  const [label, ...lines] = stored.split('\n');
  return { ...(JSON.parse(label) as Label), lines };
}

export function toChunks(records: Fields[]): Chunk[] {
  const chunks: Chunk[] = [];
  for (let next = 0; next < records.length;) {
    const lines: string[] = [];
    for (let size = 0; size < limits.queuedChunkBytes && next < records.length; next++)
      size += lines[lines.push(JSON.stringify(records[next])) - 1].length;
    chunks.push({ text: lines.join('\n'), count: lines.length });
  }
  return chunks;
}
