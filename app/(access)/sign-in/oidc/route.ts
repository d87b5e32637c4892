import { returnPath } from '@/app/(access)/sign-in/return-path';
import { startSingleSignOn } from '@/app/_api/single-sign-on';

export function GET(request: Request): Promise<Response> {
  return startSingleSignOn(returnPath(new URL(request.url).searchParams.get('next')));
}
