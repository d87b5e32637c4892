import { errors } from '@opensearch-project/opensearch';
import { messageOf } from '@/lib/problem';
import type { OpenSearchSettings } from './settings';

/** How OpenSearch describes a failure, of a request or of one row in it. */
export interface Cause {
  type?: string;
  reason?: string;
  root_cause?: Cause[];
  caused_by?: Cause;
}

/** It comes as a 503, but no retry cures it. */
export const TOO_MANY_BUCKETS = 'too_many_buckets_exception';

/** An answer that is not a success. Unlike the client's errors it holds no request, and so no credentials. */
export class Refusal extends Error {
  readonly type?: string;

  constructor(
    readonly status: number,
    cause: Cause | undefined,
  ) {
    const root = cause?.root_cause?.[0] ?? (cause?.root_cause && cause.caused_by) ?? cause;
    const reasons = new Set([root?.reason, cause?.caused_by?.reason].filter(Boolean));
    super([`it answered ${status}`, root?.type, ...reasons].filter(Boolean).join(': '));
    this.type = root?.type;
  }

  /** It is overloaded, out of disk or short of a node. */
  get mayPass(): boolean {
    return (this.status === 429 || this.status >= 500) && this.type !== TOO_MANY_BUCKETS;
  }
}

export const isRefusal = (error: unknown, type: string): boolean => error instanceof Refusal && error.type === type;

/** For `catch`: gives undefined for one type of refusal, and throws anything else again. */
export function unless(type: string): (error: unknown) => undefined {
  return (error) => {
    if (!isRefusal(error, type)) throw error;
  };
}

/** The client's error as one that is safe to log, and says what to change. */
export function plainFailure(error: unknown, settings: OpenSearchSettings): Error {
  if (error instanceof Refusal) return error;
  if (error instanceof errors.ResponseError) {
    const { statusCode, body } = error as { statusCode: number; body?: { error?: Cause | string } };
    const cause = typeof body?.error === 'string' ? { reason: body.error } : body?.error;
    return statusCode === 401 || (statusCode === 403 && cause?.type !== 'cluster_block_exception')
      ? new Error(accessAdvice(statusCode, cause, settings))
      : new Refusal(statusCode, cause);
  }
  const message = messageOf(error);
  const advice = ADVICE.find(([pattern]) => pattern.test(message))?.[1] ?? REACH_ADVICE;
  return new Error(`${settings.nodes.join(', ')}: ${message.split('\n')[0] || 'no connection'}. ${advice}`);
}

const REACH_ADVICE = 'Check that it is running, and that OPENSEARCH_URL has its host and port.';

const ADVICE: [RegExp, string][] = [
  [/altnames/i, 'Its certificate is for another name. Use that name in OPENSEARCH_URL.'],
  [/certificate has expired/i, 'Renew its certificate.'],
  [/certificate/i, 'Set OPENSEARCH_CA_FILE to the certificate of the authority that signed its own.'],
  [/wrong version number|packet length too long/i, 'It does not speak TLS. Use http:// in OPENSEARCH_URL.'],
  [/socket hang up/i, 'It closed the connection. If it speaks TLS, use https:// in OPENSEARCH_URL.'],
  [/credential/i, 'Give this machine AWS credentials, or unset OPENSEARCH_AWS_REGION.'],
];

function accessAdvice(status: number, cause: Cause | undefined, { auth, aws, prefix }: OpenSearchSettings): string {
  if (cause?.type === 'security_exception' && status === 403) {
    return `${cause.reason}. Let this user manage the indexes “${prefix}.*”, as docs/opensearch.md lists.`;
  }
  if (aws) return 'it refused the AWS signature. Check the credentials, OPENSEARCH_AWS_REGION and the access policy.';
  return auth
    ? 'it refused the user name and password. Check OPENSEARCH_USERNAME and OPENSEARCH_PASSWORD.'
    : 'it needs credentials. Set OPENSEARCH_USERNAME and OPENSEARCH_PASSWORD, or OPENSEARCH_AWS_REGION on AWS.';
}
