import { Problem } from '@/lib/problem';

export interface PostgresSettings {
  /** Holds the password, so it is never shown or logged. */
  url: string;
  /** Every table of ours is in it, so the database can be shared. */
  schema: string;
}

const SCHEMA_NAME = /^[\w-]{1,63}$/;

export function postgresSettings(url: string): PostgresSettings {
  const parsed = URL.parse(url);
  if (!parsed || !/^postgres(ql)?:$/.test(parsed.protocol) || parsed.hash) {
    throw new Problem(
      400,
      'DATABASE_URL must look like postgresql://USER:PASSWORD@HOST:5432/DATABASE. ' +
        'In the password, write # as %23, / as %2F, ? as %3F and % as %25.',
    );
  }
  const schema = parsed.searchParams.get('schema') ?? 'streamgauge';
  if (!SCHEMA_NAME.test(schema))
    throw new Problem(400, 'The schema in DATABASE_URL must be 1 to 63 letters, digits, _ or -.');
  return { url, schema };
}
