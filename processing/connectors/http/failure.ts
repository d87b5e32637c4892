import { limits } from '@/lib/limits';

/** A call that got no good reply. Its message names the connection and never the address, which may be a secret. */
export class CallFailed extends Error {
  /** `status` is absent if there was no reply. */
  constructor(
    message: string,
    readonly status?: number,
  ) {
    super(message);
  }

  /** Whether the same call may well work in a moment. */
  get isPassing(): boolean {
    return this.status === undefined || this.status >= 500 || [408, 425, 429].includes(this.status);
  }

  /** Whether any other call would fail too. */
  get isGeneral(): boolean {
    return this.status === undefined || [401, 429, 502, 503, 504].includes(this.status);
  }
}

const CAUSES: [RegExp, string][] = [
  [/ECONNREFUSED/, 'nothing listens there'],
  [/ENOTFOUND|EAI_AGAIN/, 'its host name is unknown here'],
  [/CERT|SELF_SIGNED|UNABLE_TO_VERIFY/, 'its certificate is not trusted'],
  [/SSL|EPROTO/, 'TLS could not be agreed'],
  [/ECONNRESET|EPIPE|UND_ERR_SOCKET/, 'it hung up'],
  [/TIMEOUT|TIMEDOUT/, 'it did not answer'],
];

/** Goes by the code alone, since the messages of `fetch` quote addresses and headers. */
export function causeOf(error: unknown): string {
  const { code } = ((error as Error).cause ?? error) as { code?: unknown };
  if (typeof code !== 'string') return 'the call could not be made';
  return `${CAUSES.find(([sign]) => sign.test(code))?.[1] ?? 'the call failed'} (${code})`;
}

/** Services quote what they were sent, as it was, from the address or as JSON. */
export function hideSecrets(text: string, secrets: string[]): string {
  return secrets
    .flatMap((secret) => [
      secret,
      encodeURIComponent(secret),
      new URLSearchParams({ '': secret }).toString().slice(1),
      JSON.stringify(secret).slice(1, -1),
      secret.replaceAll('/', '\\/'),
    ])
    .reduce((rest, secret) => rest.replaceAll(secret, '[secret]'), text);
}

/** The start of a failed reply, which often says what to change. A web page says too little for its length. */
export function excerptOf(text: string, secrets: string[]): string {
  const line = hideSecrets(text, secrets)
    .slice(0, 4 * limits.httpExcerptLengthMax)
    .replace(/[\s\p{Cc}]+/gu, ' ')
    .trim();
  if (line === '' || /^<(!doctype|html)/i.test(line)) return '.';
  return `: ${line.length > limits.httpExcerptLengthMax ? `${line.slice(0, limits.httpExcerptLengthMax)}…` : line}`;
}
