/** A LIKE pattern, cut at each `%`. In a run, null stands for `_`. */
export type LikeRuns = (string | null)[][];

export function likeRuns(pattern: string, escape?: string): LikeRuns {
  const runs: LikeRuns = [[]];
  const characters = [...pattern];
  for (let index = 0; index < characters.length; index++) {
    const character = characters[index];
    if (character === escape) runs.at(-1)!.push(characters[++index] ?? character);
    else if (character === '%') runs.push([]);
    else runs.at(-1)!.push(character === '_' ? null : character);
  }
  return runs;
}

/** Takes each run at its earliest place, which needs no backtracking, so no pattern can make it slow. */
export function likeMatcher(runs: LikeRuns): (text: string) => boolean {
  const patterns = runs.map((run, index) => {
    const body = run.map((character) => (character === null ? '.' : `\\u{${character.codePointAt(0)!.toString(16)}}`));
    return new RegExp(`${index === 0 ? '^' : ''}${body.join('')}${index === runs.length - 1 ? '$' : ''}`, 'gsu');
  });
  return (text) => {
    let position = 0;
    for (const pattern of patterns) {
      pattern.lastIndex = position;
      if (!pattern.test(text)) return false;
      position = pattern.lastIndex;
    }
    return true;
  };
}
