import type { OperationProgram } from '@/lib/apps/program';
import { keySafe, stateKeys } from '../state-keys';
import type { Summary } from '../summary';
import type { Workspace } from '../workspace';
import type { Members } from './aggregator';

export function membersOf(work: Workspace, operation: OperationProgram, summary: number, aggregate: number): Members {
  const { draft } = work;
  const memberKey = (value: string): string => stateKeys.member(summary, aggregate, keySafe(value));
  // Listing doubles the rows, so it is done only where the members will have to be found again.
  const isListed = operation.window?.type === 'sessions' || operation.stage || work.program.rememberMs !== undefined;
  return {
    add(value, position) {
      const key = memberKey(value);
      if (summary >= work.firstNewSummary ? draft.getRecent(key) : draft.get(key)) return false;
      draft.set(key, 1);
      if (isListed) draft.set(stateKeys.listedMember(summary, aggregate, position), value);
      return true;
    },
    take(count) {
      const keys = Array.from({ length: count }, (_, position) => stateKeys.listedMember(summary, aggregate, position));
      const values = keys.flatMap((key) => draft.get<string>(key) ?? []);
      for (const key of [...keys, ...values.map(memberKey)]) draft.delete(key);
      return values;
    },
  };
}

export function forgetMembers(work: Workspace, operation: OperationProgram, summary: Summary): void {
  operation.aggregates.forEach(({ name }, aggregate) => {
    if (name === 'COUNT_DISTINCT')
      membersOf(work, operation, summary.number, aggregate).take(Number(summary.states[aggregate]));
  });
}
