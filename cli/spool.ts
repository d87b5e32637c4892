import { createHash, randomUUID } from 'node:crypto';
import { open, unlink, type FileHandle } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { limits } from '@/lib/limits';
import { Problem, messageOf } from '@/lib/problem';
import type { EventChunk } from '@/processing/files/read-events';

export interface Part {
  start: number;
  bytes: number;
  events: number;
}

/** A file's events as JSON Lines on disk, cut into parts. The same events always give the same parts and `hash`. */
export class Spool {
  readonly parts: Part[] = [];
  events = 0;
  private size = 0;
  private readonly digest = createHash('sha256');

  private constructor(private readonly file: FileHandle) {}

  static async open(): Promise<Spool> {
    const path = join(tmpdir(), `streamgauge-import-${randomUUID()}`);
    const file = await open(path, 'wx+', 0o600).catch(refuse);
    // Nameless from here on, so that even a killed import leaves no copy of the events behind.
    await unlink(path);
    return new Spool(file);
  }

  /** It covers where the parts are cut, so that one key can never stand for two different parts. */
  get hash(): string {
    return this.digest.copy().update(JSON.stringify(this.parts)).digest('hex').slice(0, 32);
  }

  async add({ lines }: EventChunk): Promise<void> {
    const bytes = Buffer.from(`${lines.join('\n')}\n`);
    await this.file.appendFile(bytes).catch(refuse);
    this.digest.update(bytes);

    let part = this.parts.at(-1);
    if (!part || part.bytes >= limits.importPartBytes)
      this.parts.push((part = { start: this.size, bytes: 0, events: 0 }));
    part.bytes += bytes.length;
    part.events += lines.length;
    this.size += bytes.length;
    this.events += lines.length;
  }

  async read({ start, bytes }: Part): Promise<Uint8Array<ArrayBuffer>> {
    const { buffer } = await this.file.read(new Uint8Array(bytes), 0, bytes, start);
    return buffer;
  }

  close(): Promise<void> {
    return this.file.close();
  }
}

function refuse(error: unknown): never {
  const fix = 'Set TMPDIR to a folder with room for them.';
  throw new Problem(507, `Cannot keep the events in ${tmpdir()} until they are sent (${messageOf(error)}). ${fix}`);
}
