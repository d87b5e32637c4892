import { figure, tile } from '@/e2e/dashboards/shop';
import { expectAccessible } from '@/e2e/support/axe';
import { expect, test } from '@/e2e/support/fixtures';
import { HOUR } from '@/lib/time/units';

const DESK = `
kind: app
name: desk
ingress:
  topic: tickets
  time: at
  egresses: [{ dataset: ticket-events }]
contexts:
  - name: ticket
    key: { ticket: ticket }
    operations:
      - name: answer
        fields: { stage: LAST(stage) }
        complete: stage = 'Solved'
        timeout: 2d
        egresses: [{ dataset: tickets }]
      - name: stays
        window: { stage: stage }
        fields: { steps: COUNT(*) }
        egresses: [{ dataset: stays, selector: _stage <> 'Solved' }]
---
kind: dashboard
name: desk
dataset: tickets
range: 7d
tiles:
  - { type: kpi, title: Open, measure: COUNT(*), open: true }
  - { type: ontime, title: On time }
  - { type: age, title: Age }
  - { type: process, title: Map, dataset: stays, case: ticket, rare: 0.4 }
  - { type: backlog, title: Backlog, dataset: stays, split: _stage }
  - { type: stages, title: Stages, dataset: stays }
  - { type: deadlines, title: Deadlines, case: ticket }
  - { type: lanes, title: Lanes, dataset: stays, open: true, lane: steps, marker: ticket, measure: LAST(_stage) }
`;

test('a desk sees what is open, where it waits and what will be late', async ({ page, api }) => {
  const now = Date.now();
  const life = (ticket: string, hoursAgo: Record<string, number>) =>
    Object.entries(hoursAgo).map(([stage, ago]) => ({ ticket, stage, at: new Date(now - ago * HOUR).toISOString() }));
  await api.apply(DESK);
  await api.send('tickets', [
    ...life('Ancient', { New: 960 }),
    ...life('Slow', { New: 100, Review: 99, Solved: 39 }),
    ...life('Fair', { New: 50, Review: 49, Solved: 29 }),
    ...life('Quick', { New: 30, Review: 29, Solved: 19 }),
    ...life('Instant', { New: 9, Solved: 8 }),
    ...life('Urgent', { New: 47, Review: 46 }),
  ]);
  await api.caughtUp('desk');

  await page.goto('/dashboards/desk');
  // One of them began long before the range.
  await expect(figure(page, 'Open')).toHaveText('2');
  await expect(figure(page, 'On time')).toHaveText('75%');
  await expect(tile(page, 'On time')).toContainText('2 still open, 1 already late');
  await expect(tile(page, 'Age').getByRole('listitem').last()).toHaveText('Over 30d1');
  await expect(tile(page, 'Backlog').getByRole('definition')).toHaveText(['2', '5', '4']);
  await expect(tile(page, 'Stages').getByRole('listitem').first()).toHaveText(/Review Slowest.*20h.*2d 4h.*1/);

  const deadlines = tile(page, 'Deadlines').getByRole('listitem');
  await expect(deadlines).toHaveText([/^Ancient38d .* late$/, /^Urgent00:5\d:\d\d left$/]);
  await expect(deadlines.last()).not.toHaveText((await deadlines.last().textContent())!);

  const map = tile(page, 'Map');
  const review = map.getByRole('button', { name: /^Review, the bottleneck/ });
  const shortcut = map.getByRole('button', { name: /^New to Solved: 1/ });
  await expect(review).toHaveAccessibleName(/median 20h, 1 open$/);
  await expect(shortcut).toHaveCount(0);
  await map.getByRole('button', { name: 'Show 1 rare path' }).click();
  await shortcut.press('Enter');
  await expect(page).toHaveURL(/f\._stage=New&f\._next=Solved/);
  await expect(map.getByRole('link')).toHaveText(['Instant']);
  await review.click();
  await expect(map.getByRole('link')).toHaveText(['Urgent', 'Slow', 'Fair', 'Quick']);
  await expect(tile(page, 'Lanes').getByRole('list', { name: 'Markers' }).getByRole('button')).toHaveText(['Urgent']);
  await expectAccessible(page);

  const place = await review.getAttribute('style');
  await api.send('tickets', life('Urgent', { Solved: 0 }));
  await expect(review).toHaveAccessibleName(/0 open$/);
  await expect(review).toHaveAttribute('style', place!);

  await map.getByRole('link', { name: 'Slow' }).click();
  await expect(page.getByRole('region', { name: 'Stays' })).toContainText(/Ended 13h late.*New1h.*Review2d 12h/);
  await expectAccessible(page);

  await page.goto('/dashboards/desk/records?tile=0');
  await expect(page.getByRole('cell').getByRole('link')).toHaveText(['Ancient']);
});
