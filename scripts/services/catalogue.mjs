import { gcs } from './gcs.mjs';
import { kafka } from './kafka/broker.mjs';
import { model } from './model/server.mjs';
import { opensearch } from './opensearch.mjs';
import { postgres } from './postgres.mjs';
import { s3 } from './s3.mjs';
import { schemaRegistry } from './schema-registry.mjs';

/** @type {Record<import('./types.ts').ServiceName, import('./types.ts').Service>} */
export const SERVICES = { kafka, opensearch, postgres, 'schema-registry': schemaRegistry, s3, gcs, model };

export const DEFAULT_SERVICES = ['kafka', 'opensearch', 'postgres'];
