import type { PrismaLibSql } from '@prisma/adapter-libsql';
import type { Prisma, PrismaClient } from '@/lib/control/generated/sqlite/client';

export type Transaction = Prisma.TransactionClient;

interface Connection {
  client: PrismaClient;
  adapter: PrismaLibSql;
}

// Each bundle has its own copy of this module. It imports only types, so routes carry no copy of Prisma.
const holder = globalThis as { streamgaugeControl?: Connection };

/** Returns the one that it replaces. */
export function setConnection(next: Connection | undefined): Connection | undefined {
  const previous = holder.streamgaugeControl;
  holder.streamgaugeControl = next;
  return previous;
}

export function connection(): Connection {
  if (!holder.streamgaugeControl) throw new Error('The control database is not open.');
  return holder.streamgaugeControl;
}

export function control(): PrismaClient {
  return connection().client;
}
