import { createTransport, type Transporter } from 'nodemailer';
import type { SmtpConnection } from '@/lib/connectors/smtp';
import { reveal } from '@/lib/control/secrets';
import { limits } from '@/lib/limits';
import { messageOf } from '@/lib/problem';
import { Refused } from '../connector';
import { hideSecrets } from '../http/failure';

export interface SmtpError extends Error {
  command?: string;
  responseCode?: number;
}

const ADVICE: [RegExp, string][] = [
  [/ECONNREFUSED/, 'Nothing listens there. Check the host and port.'],
  [/self.signed|unable to (verify|get)|altnames/i, 'Its certificate is not trusted. Give its authority’s as ca.'],
  [/STARTTLS/, 'It offers no encryption, so nothing was sent. For a relay that you trust, set tls: none.'],
  [/wrong version number|Greeting never/i, 'Check tls: implicit is for port 465, and starttls for 587.'],
  [/Invalid login/, 'Check the username and the password.'],
];

/** A lasting “no” to this recipient or this message. One that is about us, the sender, can be mended, so the message waits. */
export function isRefusal({ command, responseCode = 0, message }: SmtpError): boolean {
  return responseCode >= 550 && ['RCPT TO', 'DATA'].includes(command ?? '') && !/relay|authenticat/i.test(message);
}

/** Connects afresh, with the secrets as they are now. */
export async function withServer<Result>(
  { name, host, port, tls = port === 465 ? 'implicit' : 'starttls', ca, username, password }: SmtpConnection,
  work: (transport: Transporter) => Promise<Result>,
  signal?: AbortSignal,
): Promise<Result> {
  const pass = password && (await reveal(password));
  const transport = createTransport({
    host,
    port,
    secure: tls === 'implicit',
    requireTLS: tls === 'starttls',
    ignoreTLS: tls === 'none',
    tls: { ca: typeof ca === 'object' ? await reveal(ca) : ca },
    auth: pass ? { user: username, pass } : undefined,
    connectionTimeout: limits.serviceTimeoutMs,
    greetingTimeout: limits.serviceTimeoutMs,
    socketTimeout: 4 * limits.serviceTimeoutMs,
    disableFileAccess: true,
    disableUrlAccess: true,
  });
  const done = new AbortController();
  try {
    signal?.throwIfAborted();
    // A server that has gone quiet must not hold up an app that is stopping.
    return await new Promise((resolve, reject) => {
      signal?.addEventListener('abort', () => reject(signal.reason), { signal: done.signal });
      work(transport).then(resolve, reject);
    });
  } catch (error) {
    const forms = pass ? [pass, `\0${username}\0${pass}`].map((text) => Buffer.from(text).toString('base64')) : [];
    const cause = hideSecrets(messageOf(error), pass ? [...forms, pass] : [])
      .trim()
      .replace(/\.?$/, '.');
    const advice = ADVICE.find(([sign]) => sign.test(cause))?.[1] ?? '';
    // With no `cause`, which would carry the server's own words into the log.
    throw new (isRefusal(error as SmtpError) ? Refused : Error)(`Connection “${name}”: ${cause} ${advice}`.trim());
  } finally {
    done.abort();
    transport.close();
  }
}

export async function testConnection(connection: SmtpConnection): Promise<string> {
  await withServer(connection, (transport) => transport.verify());
  const way = connection.tls === 'none' ? 'with no encryption' : 'over TLS';
  return `${connection.password ? 'Signed in' : 'Connected'} ${way}. Nothing was sent.`;
}
