import { defineConfig } from 'prisma/config';

const { DATABASE_URL } = process.env;

// Only `prisma migrate diff` reads these, to draft a migration against a database from before the change.
export default defineConfig({
  schema: `lib/control/generated/${DATABASE_URL ? 'postgres' : 'sqlite'}.prisma`,
  datasource: { url: DATABASE_URL || 'file:.streamgauge/control.db' },
});
