import type { ImportCalls } from '@/lib/calls/imports';
import { ledgerCalls } from '../imports/ledger';
import type { Worker } from '../service';
import { uploadCalls } from '../uploads/uploads';

export function importCalls(worker: Worker): ImportCalls {
  return { ...ledgerCalls(worker), ...uploadCalls(worker) };
}
