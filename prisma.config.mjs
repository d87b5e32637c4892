import { defineConfig } from 'prisma/config';

export default defineConfig({
  schema: 'prisma',
  // Only `prisma migrate diff` reads this, to draft a migration against a data folder from before the change.
  datasource: { url: 'file:.streamgauge/control.db' },
});
