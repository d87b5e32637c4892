import type { Companion } from '@/lib/explain/alongside';
import type { CoursePoint, Usual } from '@/lib/explain/course';
import type { ChartedCauses, Question } from '@/lib/explain/question';

export interface ExplainCalls {
  /** With `around`, also the points of that many periods on each side. */
  explain(question: Question, around?: number): Promise<ChartedCauses>;
  /** Of the periods that start at `times`. */
  course(question: Question, usual: Usual, times: number[]): Promise<CoursePoint[]>;
  alongside(question: Question): Promise<Companion[]>;
}
