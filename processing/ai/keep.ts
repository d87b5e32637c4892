import type { Writing } from '@/lib/ai/writing';
import { control } from '@/lib/control/database';
import { parseWriting, storeWritings } from '@/lib/control/writings';
import { limits } from '@/lib/limits';

const PAGE = 500;

let sweptAt = 0;

/** Drops what has long gone unused, and then the least used of whatever is over its limit. */
export async function sweepWritings(): Promise<void> {
  const { writing, modelAnswer } = control();
  const unused = { usedAt: { lt: new Date(Date.now() - limits.writingUnusedMs) } };
  await writing.deleteMany({ where: unused });
  await modelAnswer.deleteMany({ where: unused });

  const firstOver = { orderBy: { usedAt: 'desc' }, select: { usedAt: true } } as const;
  for (const { owner, _count: count } of await writing.groupBy({ by: ['owner'], _count: true })) {
    const skip = limits.writingsPerOwnerMax;
    const over = count > skip && (await writing.findFirst({ ...firstOver, where: { owner }, skip }));
    if (over) await writing.deleteMany({ where: { owner, usedAt: { lte: over.usedAt } } });
  }
  const over = await modelAnswer.findFirst({ ...firstOver, skip: limits.modelAnswersMax });
  if (over) await modelAnswer.deleteMany({ where: { usedAt: { lte: over.usedAt } } });
}

/** They grow only here, so this is also where they are swept. */
export async function keep(writings: Writing[]): Promise<void> {
  await storeWritings(writings);
  if (writings.length === 0 || Date.now() - sweptAt < limits.writingSweepMs) return;
  sweptAt = Date.now();
  await sweepWritings();
}

/** Removes the writings that mention someone, with the model's answers to them. Gives how many. */
export async function eraseWritings(mentions: (text: string) => boolean): Promise<number> {
  const { writing, modelAnswer } = control();
  const wordsOf = ({ text, prompt, facts, attempts }: Writing): unknown[] => [
    [text, prompt, attempts.map((attempt) => attempt.text)],
    facts.map(({ name, value, link, query }) => [name, value, query?.where, [...new URLSearchParams(link).values()]]),
  ];
  let erased = 0;
  for (let after = ''; ;) {
    const page = await writing.findMany({ where: { ref: { gt: after } }, orderBy: { ref: 'asc' }, take: PAGE });
    if (page.length === 0) return erased;
    after = page.at(-1)!.ref;
    const theirs = page.map(parseWriting).filter((each) => mentions(wordsOf(each).flat(3).join('\n')));
    await modelAnswer.deleteMany({
      where: { key: { in: theirs.flatMap(({ attempts }) => attempts.map(({ key }) => key)) } },
    });
    erased += (await writing.deleteMany({ where: { ref: { in: theirs.map(({ ref }) => ref) } } })).count;
  }
}
