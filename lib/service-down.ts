import { Problem, messageOf } from '@/lib/problem';

/** An outside service cannot be reached, or cannot take work now. What met this is tried again. */
export class ServiceDown extends Problem {
  constructor(service: string, cause: unknown) {
    super(503, `${service} is not available: ${messageOf(cause) || (cause as NodeJS.ErrnoException).code}`);
    this.cause = cause;
  }
}
