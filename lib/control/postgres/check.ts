import { withOwnConnection } from '@/lib/control/postgres/driver';
import { inspectSchema } from '@/lib/control/postgres/schema';
import type { PostgresSettings } from '@/lib/control/postgres/settings';
import { messageOf } from '@/lib/problem';
import { ServiceDown } from '@/lib/service-down';

/** Matched against the error's code and then its message. The first match wins. */
const ADVICE: [RegExp, string][] = [
  [/^ECONNREFUSED/, 'Nothing listens there. Check the host and port in DATABASE_URL, and that Postgres is running.'],
  [/^(ENOTFOUND|EAI_AGAIN)/, 'The host name in DATABASE_URL is unknown here.'],
  [/^28P01|client password must be/, 'The user name or password in DATABASE_URL is wrong or missing.'],
  [/^3D000/, 'Create that database, or name another in DATABASE_URL.'],
  [/^42501/, 'Have an administrator grant this user CONNECT on the database.'],
  [/^28000.*certificate/, 'The server wants a client certificate. Add sslcert=FILE and sslkey=FILE to DATABASE_URL.'],
  [
    /^28000.*no encryption/,
    'If the server requires TLS, add sslmode=verify-full to DATABASE_URL. If not, allow this machine in its pg_hba.conf.',
  ],
  [/^28000/, 'Check that the user exists and may log in, and that the server’s pg_hba.conf allows this machine.'],
  [/does not support SSL/, 'Turn TLS on in the server, or take sslmode out of DATABASE_URL.'],
  [/^ERR_TLS_CERT_ALTNAME/, 'In DATABASE_URL, use a host name that the server’s certificate holds.'],
  [/^CERT_HAS_EXPIRED/, 'Renew the server’s certificate.'],
  [
    /SELF_SIGNED|^UNABLE_TO_(GET|VERIFY)/,
    'The server’s certificate is not trusted. Add sslrootcert=FILE to DATABASE_URL, with the certificate of its authority.',
  ],
  [/^(ENOENT|EACCES)/, 'Check the paths in DATABASE_URL.'],
  [/^53300/, 'Raise max_connections, or run fewer workers.'],
  [/^57P03/, 'It is starting or stopping. Try again in a moment.'],
  [
    /timeout|^(ETIMEDOUT|EHOSTUNREACH)/,
    'It did not answer. Check the host and port in DATABASE_URL, and any firewall.',
  ],
];
const OTHERWISE = 'Check that DATABASE_URL names a Postgres server. Its log may say more.';

/** A line about a database that is fit for use. Otherwise it throws, saying what to change. It writes nothing. */
export async function checkPostgres(settings: PostgresSettings): Promise<string> {
  try {
    return await withOwnConnection(settings, {}, async (client) => {
      const { exists, version } = await inspectSchema(client, settings.schema);
      return `Postgres ${version}, ${exists ? '' : 'new '}schema ${settings.schema}`;
    });
  } catch (error) {
    if (!(error instanceof ServiceDown)) throw error;
    const signs = `${(error.cause as NodeJS.ErrnoException).code ?? ''} ${messageOf(error.cause)}`;
    const advice = ADVICE.find(([sign]) => sign.test(signs))?.[1] ?? OTHERWISE;
    throw new Error(`${error.message.replace(/\.?\s*$/, '.')} ${advice}`, { cause: error });
  }
}
