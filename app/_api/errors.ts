import { isProblem, type ProblemDetails, toProblemDetails } from '@/lib/problem';

/** What the user may be told of an error. An unexpected one goes to the log instead. */
export function report(error: unknown): ProblemDetails {
  if (!isProblem(error)) console.error(error);
  return toProblemDetails(error);
}

export function problemResponse(error: unknown, headers?: Record<string, string>): Response {
  const details = report(error);
  return Response.json(details, {
    status: details.status,
    headers: {
      'Content-Type': 'application/problem+json',
      ...(details.status === 401 && { 'WWW-Authenticate': 'Bearer' }),
      ...(details.status === 503 && { 'Retry-After': '1' }),
      ...headers,
    },
  });
}
