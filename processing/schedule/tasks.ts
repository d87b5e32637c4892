import { advance } from '@/lib/alerts/advance';
import { issueForecasts } from '@/lib/forecast/issuing/issue';

/** Pure functions of plain data that are too heavy for the worker's own thread. */
const tasks = { issueForecasts, advance };

export type Tasks = typeof tasks;

export default function runTask({ name, input }: { name: keyof Tasks; input: never }): unknown {
  return tasks[name](input);
}
