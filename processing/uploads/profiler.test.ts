import { tmpdir } from 'node:os';
import { describe, expect, onTestFinished, test } from 'vitest';
import { asidesOf, isEventLog, proposeCaseFields } from '@/lib/imports/cases';
import { proposeChoices } from '@/lib/imports/choices';
import { draftDefinitions } from '@/lib/imports/draft';
import { proposeTime } from '@/lib/imports/times';
import { freshControl } from '@/lib/control/testing/database';
import { timeReader } from '../imports/dating';
import { Spool, openScratchFile } from '../imports/spool';
import { startWorker } from '../testing/service';
import { followCases } from './follow-cases';
import { Uniqueness, quickHash } from './hashes';
import { Profiler } from './profiler';

function profileOf(events, isWhole = true) {
  const profiler = new Profiler();
  for (const event of events) profiler.add(event, 100);
  return profiler.finish(isWhole);
}

/** For each reading that is offered, the times that an app in UTC would give. */
function readings(events) {
  return proposeTime(profileOf(events))?.readings.map(({ expression }) =>
    events
      .map(timeReader({ time: expression, timeZone: 'UTC' }))
      .map((time) => time && new Date(time).toISOString().slice(0, 19)),
  );
}

describe('times', () => {
  test.each([
    [
      ['2024-05-17T09:30:00+02:00', '2024-05-03'],
      ['2024-05-17T07:30:00', '2024-05-03T00:00:00'],
    ],
    [
      ['17/05/2024 9:30', '03/04/2024 23:05:07', '1/2/2024'],
      ['2024-05-17T09:30:00', '2024-04-03T23:05:07', '2024-02-01T00:00:00'],
    ],
    [
      ['5/17/24 9:30 PM', '3/4/24 12:05 AM'],
      ['2024-05-17T21:30:00', '2024-03-04T00:05:00'],
    ],
    [
      ['17.05.2024 09:30:01.25', '03.04.2024 09:30:02'],
      ['2024-05-17T09:30:01', '2024-04-03T09:30:02'],
    ],
    [
      ['2-Jun-06', '14-NOV-06'],
      ['2006-06-02T00:00:00', '2006-11-14T00:00:00'],
    ],
    [
      ['May 7, 2024', 'January 17, 2024'],
      ['2024-05-07T00:00:00', '2024-01-17T00:00:00'],
    ],
    [['10/Oct/2023:13:55:36 -0700'], ['2023-10-10T20:55:36']],
    [['Fri, 17 May 2024 09:30:00 +0000'], ['2024-05-17T09:30:00']],
    [
      ['2024/5/7 09:30', '2024/12/17 10:30'],
      ['2024-05-07T09:30:00', '2024-12-17T10:30:00'],
    ],
    [
      ['2024-05', '2024-06'],
      ['2024-05-01T00:00:00', '2024-06-01T00:00:00'],
    ],
    [[45429.395833], ['2024-05-17T09:30:00']],
    [
      [20240517, 20240601],
      ['2024-05-17T00:00:00', '2024-06-01T00:00:00'],
    ],
    [
      [1715938200, 1715938201000],
      ['2024-05-17T09:30:00', '2024-05-17T09:30:01'],
    ],
  ])('%j needs no question', (values, expected) => {
    expect(readings(values.map((date) => ({ date })))).toEqual([expected]);
  });

  test('03/04 is asked about, unless some row settles it', () => {
    expect(readings([{ day: '03/04/2024' }])).toEqual([['2024-04-03T00:00:00'], ['2024-03-04T00:00:00']]);
    const late = [...Array(3000).fill({ day: '03/04/2024' }), { day: '03/14/2024' }];
    expect(proposeTime(profileOf(late))!.readings).toMatchObject([{ date: 'M/d/yyyy', missed: 0 }]);
  });

  test('a date and a clock in two fields are one time', () => {
    expect(readings([{ Date: '17/05/2024', Time: '9:30' }])).toEqual([['2024-05-17T09:30:00']]);
  });

  test('versions, amounts and birthdays are not taken for the time', () => {
    expect(readings([{ version: '1.2.10', amount: 1715938200, dob: '1980-05-17' }])).toBeUndefined();
  });
});

describe('the id', () => {
  const rows = Array.from({ length: 20_000 }, (_, index) => ({ id: `e${index}` }));
  const idOf = (events, isWhole = true) => proposeChoices(profileOf(events, isWhole), 'UTC').id;

  test('is proposed only if it is in every row, and unique to the last', () => {
    expect(idOf(rows)).toBe('id');
    expect(idOf([...rows, { id: 'e7' }])).toBeUndefined();
    expect(idOf([...rows, { id: null }])).toBeUndefined();
    expect(idOf(rows, false)).toBeUndefined();
  });

  test('is not a row number, which the next file would use again', () => {
    expect(idOf(rows.map((_, index) => ({ id: index + 1 })))).toBeUndefined();
  });

  test('is not vouched for once memory runs out', () => {
    const uniqueness = new Uniqueness({ left: 1000 });
    for (const { id } of rows) uniqueness.add(quickHash(id));
    expect(uniqueness.holds()).toBe(false);
  });
});

describe('a drafted app', () => {
  const control = freshControl();
  const naming = { title: 'Desk: #1', name: 'desk', topic: 'desk' };

  test('keeps personal values out of its dataset, the id included, and sums money that is text', async () => {
    const events = [1, 2, 3].map((n) => ({
      id: `u${n}@example.com`,
      'paid on': `1${n + 2}/05/2024`,
      who: { contact: 'ann@example.com', lastName: 'Okafor' },
      pan: '4111 1111 1111 1111',
      'Total (net)': n === 3 ? '($3.50)' : `$1,00${n}.50`,
      items: [{ by: 'bo@example.com' }],
    }));
    const profile = profileOf(events);
    const worker = await startWorker(control);
    await worker.apply(draftDefinitions(naming, profile, proposeChoices(profile, 'UTC')).yaml);
    await worker.send('desk', events);
    expect(await worker.caughtUp('desk')).toMatchObject({ processed: 3 });

    expect(JSON.stringify(await worker.rows('desk'))).not.toMatch(/example\.com|Okafor|4111 /);
    const measures = { total: 'totalNet', people: 'COUNT(DISTINCT who.contact)' };
    expect(await worker.rows('desk', { measures })).toEqual([{ total: 2000.5, people: 1 }]);
  });

  test('learns from a log how tickets end, what trails an ending, and that they reopen', async () => {
    const stories = [
      ...Array(12).fill(['New', 'Working', "Won't do"]),
      ...Array(20).fill(['New', 'Working', 'Closed']),
      ...Array(3).fill(['New', 'Working', 'Closed', 'Survey sent']),
      ...Array(2).fill(['New', 'Working', 'Closed', 'Reopened']),
      ...Array(5).fill(['New', 'Working']),
    ];
    const events = stories.flatMap((story, ticket) =>
      story.map((status, hour) => ({ ticket_id: ticket, status, at: `2024-05-17T0${hour}:00:00Z` })),
    );
    const file = await openScratchFile(tmpdir());
    onTestFinished(() => file.close());
    const spool = new Spool(file.fd);
    spool.add(events.toReversed().map((event) => JSON.stringify(event)));
    const profile = profileOf(events);
    const cases = followCases(spool, proposeCaseFields(profile)!);
    expect(isEventLog(cases)).toBe(true);
    expect(cases.endings).toEqual(['Closed', "Won't do"]);
    expect(asidesOf(cases, cases.endings)).toEqual(['Survey sent']);

    const worker = await startWorker(control);
    await worker.apply(draftDefinitions(naming, profile, proposeChoices({ ...profile, cases }, 'UTC')).yaml);
    await worker.send('desk', events);
    await worker.caughtUp('desk');
    const open = { open: true, measures: { n: 'COUNT(*)' } };
    expect(await worker.rows('desk-cases', { ...open, by: ['outcome'] })).toEqual([{ outcome: null, n: 7 }]);
    expect(await worker.rows('desk-stays', open)).toEqual([{ n: 7 }]);
    expect(await worker.rows('desk-cases', { measures: { ms: 'medianTimeToFinish' } })).toEqual([{ ms: 7_200_000 }]);
  });
});
