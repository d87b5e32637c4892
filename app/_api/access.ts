import { identify } from '@/app/_api/caller';
import { problemResponse } from '@/app/_api/errors';
import { isSameOrigin } from '@/app/_api/origin';
import { type Caller, may, type Right } from '@/lib/control/access/rights';
import { host } from '@/lib/link';
import { Problem } from '@/lib/problem';

export interface Call<Params> {
  request: Request;
  caller: Caller;
  params: Params;
}

export type Route<Params> = (request: Request, context: { params: Promise<Params> }) => Promise<Response>;

/** Lets in only callers who have the right, and turns whatever is thrown into problem details. */
export function withAccess<Params = object>(
  right: Right,
  handler: (call: Call<Params>) => Response | Promise<Response>,
): Route<Params> {
  return async (request, { params }) => {
    try {
      const caller = await admit(request);
      if (!may(caller, right)) throw new Problem(403, `This call needs the right to ${right}.`);
      return await handler({ request, caller, params: await params });
    } catch (error) {
      return problemResponse(error);
    }
  };
}

/** For replies that need no right, such as "no such path", but that a stranger still does not get. */
export function refuseWith(problem: (request: Request) => Problem, headers?: Record<string, string>) {
  return async (request: Request): Promise<Response> => {
    try {
      await admit(request);
      return problemResponse(problem(request), headers);
    } catch (error) {
      return problemResponse(error);
    }
  };
}

async function admit({ method, headers }: Request): Promise<Caller> {
  const caller = await identify(headers);
  if (!caller) {
    throw new Problem(
      401,
      headers.has('authorization')
        ? 'This token is not known here, or has been revoked. Send a valid one as "Authorization: Bearer TOKEN".'
        : 'Sign in, or send an API token as "Authorization: Bearer TOKEN".',
    );
  }
  if (caller.via === 'session' && method !== 'GET' && method !== 'HEAD' && !isSameOrigin(headers, host().url)) {
    throw new Problem(403, 'A sign-in counts only on Streamgauge’s own pages. From anywhere else, use an API token.');
  }
  return caller;
}
