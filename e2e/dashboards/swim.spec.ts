import { readFileSync } from 'node:fs';
import { figure, tile } from '@/e2e/dashboards/shop';
import { expect, test } from '@/e2e/support/fixtures';

// The showcase on real taps: with no simulator, and a range that a run at midnight cannot cut in two.
const SWIM = readFileSync(new URL('../../examples/swim/definitions.yaml', import.meta.url), 'utf8')
  .replace(/^[^]*?---\n/, '')
  .replaceAll('demo-', '')
  .replace('range: today', 'range: 24h')
  .replace('    since: 1h\n', '');

test('two swimmers change places without a reload', async ({ page, api }) => {
  const now = Date.now();
  const taps = (swimmer: string, lane: number, secondsAgo: number[]) =>
    secondsAgo.map((ago) => ({ id: `${swimmer}${ago}`, swimmer, lane, at: new Date(now - ago * 1000).toISOString() }));
  await api.apply(SWIM);
  // Ann's second tap comes twice, and her third is too soon to be a length.
  await api.send('swim-taps', [...taps('Ann', 1, [700, 660, 660, 655, 620]), ...taps('Bob', 2, [640, 600])]);

  await page.goto('/dashboards/swim');
  const ranking = tile(page, 'Ranking').getByRole('listitem');
  await expect(ranking).toHaveText([/^1Ann.*150 mLeader$/, /^2Bob.*100 m−50 m$/]);
  let loads = 0;
  page.on('load', () => loads++);

  // Bob comes back from a rest, which must not spoil the average, into the slowest lane.
  await api.send('swim-taps', taps('Bob', 6, [41, 1]));
  await expect(ranking).toHaveText([/^11Bob.*200 mLeader$/, /^21Ann.*150 m−50 m$/]);
  await expect(ranking.first().getByRole('img', { name: 'up' })).toBeVisible();
  await expect(figure(page, 'Total distance')).toHaveText('350 m');
  await expect(figure(page, 'Average length')).toHaveText('40s');
  await expect(tile(page, 'In the wrong lane').getByRole('cell')).toHaveText(['Bob', '6', '40s', 'Too fast']);

  const markers = tile(page, 'In the water').getByRole('list', { name: 'Markers' }).getByRole('button');
  await expect(markers).toHaveText(['Bob']);
  await expect(markers).toHaveAccessibleName('Bob, lane 6, 200 m, Too fast');
  const { x } = (await markers.boundingBox())!;
  await expect.poll(async () => (await markers.boundingBox())!.x).toBeGreaterThan(x + 5);
  expect(loads).toBe(0);

  // Counted as they begin: a glide from before the change of setting may still be under way.
  await page.emulateMedia({ reducedMotion: 'reduce' });
  const begun = await page.evaluateHandle(() => {
    const { animate } = Element.prototype;
    const counter = { animations: 0 };
    Element.prototype.animate = function (...args) {
      counter.animations++;
      return animate.apply(this, args);
    };
    return counter;
  });
  await api.send('swim-taps', taps('Ann', 1, [50, 25, 0]));
  await expect(ranking.first()).toContainText('Ann');
  await expect(markers.filter({ hasText: 'Ann' })).toBeVisible();
  expect(await begun.jsonValue()).toEqual({ animations: 0 });
});
