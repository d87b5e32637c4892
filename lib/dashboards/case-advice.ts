const NO_DEADLINES = 'These records have no deadlines. Give their operation a due or a timeout.';
const NO_STAYS = 'These records are not stays. Choose the dataset of an operation with a stage window.';

const ADVICE = Object.entries({ _due: NO_DEADLINES, _overdue: NO_DEADLINES, _stage: NO_STAYS });

/** A tile asks for these fields by itself, so a query's warning that one is missing would puzzle its author. */
export function adviceFor(warning: string): string {
  return ADVICE.find(([field]) => warning.startsWith(`No record has a field “${field}”`))?.[1] ?? warning;
}
