import type { Scope } from '@/lib/control/access/rights';
import { sees } from '@/lib/control/access/sight';
import { host, type WorkerLink } from '@/lib/link';
import { suggest } from '@/lib/nearest';
import { isProblem, Problem } from '@/lib/problem';

type Figures = Pick<WorkerLink, 'datasets' | 'query' | 'watch'>;

/** The worker as this caller may use it. A hidden dataset cannot be told from one that does not exist. */
export function workerFor(scope: Scope): WorkerLink {
  const { worker } = host();
  const { datasets: seen } = scope;
  if (!seen) return worker;

  // The worker's own error would suggest the names of hidden ones.
  function missing(name: string): Problem {
    const others = seen!.filter((each) => each !== name);
    return new Problem(404, `No dataset “${name}” is open to you.${suggest(name, others)}`);
  }

  const narrowed: Figures = {
    datasets: async () => (await worker.datasets()).filter(({ name }) => sees(scope, name)),

    async query(query) {
      if (!sees(scope, query.dataset)) throw missing(query.dataset);
      return worker.query(query).catch((error: unknown) => {
        throw isProblem(error) && error.details.status === 404 ? missing(query.dataset) : error;
      });
    },

    watch(query, listener) {
      const refusal = { problem: missing(query.dataset).details };
      if (!sees(scope, query.dataset)) {
        const answer = setImmediate(listener, refusal);
        return () => clearImmediate(answer);
      }
      return worker.watch(query, (update) =>
        listener('problem' in update && update.problem.status === 404 ? refusal : update),
      );
    },
  };
  return new Proxy(worker, { get: (link, name: keyof Figures) => narrowed[name] ?? link[name] });
}
