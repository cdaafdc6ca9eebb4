import fc from 'fast-check';
import { DateTime } from 'luxon';
import { expect, test } from 'vitest';
import { dayToRepeat } from '../../../domain/booking/bookAgain.ts';
import { daysFrom, fallsOn } from '../../../domain/booking/repeats.ts';
import { carriedChanges, occurrencesIn, timesOn } from '../../../domain/booking/standingOrders.ts';
import { presetsOf } from '../../../domain/entities/entity.ts';
import { standingOrder } from '../../../domain/entities/standingOrder.ts';
import { WEEKDAYS } from '../../../domain/time/weekdays.ts';

const LONDON = 'Europe/London';
const NONE = new Map();
const rule = (fields) => ({
  ...presetsOf(standingOrder),
  ...{ job_time: '09:00', changed_dates: [], created_at: '2027-01-01T00:00:00.000Z', ...fields },
});
const datesOf = (fields, from, days) => daysFrom(from, days).filter((day) => fallsOn(rule(fields), day));

test.each([
  [{ weekdays: ['mon', 'fri'], every_weeks: 2, starts_on: '2027-12-24' }, '12-24 01-03 01-07 01-17 01-21'],
  [{ repeats: 'monthly_by_day', day_of_month: 31 }, '12-31 01-31 02-29 03-31 04-30'],
  [{ repeats: 'monthly_by_day', day_of_month: 30 }, '12-30 01-30 02-29 03-30 04-30'],
  [
    { repeats: 'monthly_by_weekday', week_of_month: 'second', weekdays: ['tue'] },
    '12-14 01-11 02-08 03-14 04-11',
  ],
  [
    { repeats: 'monthly_by_weekday', week_of_month: 'last', weekdays: ['fri'] },
    '12-31 01-28 02-25 03-31 04-28',
  ],
])('%j falls on %s', (fields, dates) => {
  const first = datesOf(fields, '2027-12-01', 160).slice(0, 5);
  expect(first.map((day) => day.slice(5)).join(' ')).toBe(dates);
});

test('a monthly rule has one date in every month, and a weekly one keeps its distance', () => {
  const monthly = fc.oneof(
    fc.record({ repeats: fc.constant('monthly_by_day'), day_of_month: fc.integer({ min: 1, max: 31 }) }),
    fc.record({
      repeats: fc.constant('monthly_by_weekday'),
      week_of_month: fc.constantFrom('first', 'second', 'third', 'fourth', 'last'),
      weekdays: fc.tuple(fc.constantFrom(...WEEKDAYS)),
    }),
  );
  const days = daysFrom('2027-01-01', 731);
  const check = (fields, every_weeks, weekday) => {
    const months = days.filter((day) => fallsOn(rule(fields), day)).map((day) => day.slice(0, 7));
    expect([months.length, new Set(months).size]).toEqual([24, 24]);
    const weekly = rule({ every_weeks, weekdays: [weekday], starts_on: '2027-01-04' });
    const dates = days
      .filter((day) => fallsOn(weekly, day))
      .map((day) => DateTime.fromISO(day, { zone: 'UTC' }));
    const gaps = dates.slice(1).map((date, index) => date.diff(dates[index], 'weeks').weeks);
    expect(new Set(gaps)).toEqual(new Set([every_weeks]));
  };
  fc.assert(fc.property(monthly, fc.integer({ min: 1, max: 52 }), fc.constantFrom(...WEEKDAYS), check), {
    seed: 1,
    numRuns: 40,
  });
});

test('a time that the clocks skip or repeat comes once, and its window does not end before it', () => {
  const sundays = rule({ weekdays: ['sun'], job_time: '01:30', window_end_time: '02:00' });
  const timesFrom = (day) =>
    occurrencesIn(sundays, NONE, daysFrom(day, 7)).map((each) => timesOn(sundays, each, LONDON));
  expect(timesFrom('2027-03-27')).toMatchObject([
    { job_at: '2027-03-28T01:30:00.000Z', window_end_at: '2027-03-28T01:30:00.000Z' },
  ]);
  expect(timesFrom('2027-10-30')).toHaveLength(1);
});

test.each([
  [{ on_holidays: 'ignore' }, 'due 2027-03-26'],
  [{ on_holidays: 'skip' }, 'holiday 2027-03-26'],
  [{}, 'due 2027-03-30'],
  [{ weekdays: ['fri', 'sat'] }, 'due 2027-03-27'],
  [{ pauses: [{ starts_on: '2027-03-30', ends_on: '2027-03-30' }] }, 'paused 2027-03-30'],
  [{ skipped_dates: ['2027-03-26'] }, 'skipped 2027-03-30'],
  [{ changed_dates: [{ day: '2027-03-26', parcels: 4 }] }, 'due 2027-03-30'],
  [{ changed_dates: [{ day: '2027-03-26', moved_to: '2027-03-26' }] }, 'due 2027-03-26'],
])('Good Friday, with %j, is %s', (fields, outcome) => {
  const easter = new Map([
    ['2027-03-26', { name: 'Good Friday', closed: false }],
    ['2027-03-29', { name: 'Easter Monday', closed: false }],
  ]);
  const fridays = rule({ weekdays: ['fri'], on_holidays: 'next_working_day', ...fields });
  const [{ state, due_on }] = occurrencesIn(fridays, easter, ['2027-03-26']);
  expect(`${state} ${due_on}`).toBe(outcome);
});

test.each([
  [{ weekdays: ['mon', 'wed'] }, '2027-04-14'],
  [{ weekdays: ['mon'] }, '2027-04-13'],
  [{ weekdays: ['mon', 'tue', 'wed'] }, '2027-04-13'],
  [{ repeats: 'monthly_by_day', day_of_month: 1 }, '2027-04-01'],
  [{ ends_on: '2027-04-10' }, '2027-04-13'],
])('after the edit %j, the change to Tuesday 13 April belongs to %s', (edit, day) => {
  const before = rule({ weekdays: ['mon', 'tue'], changed_dates: [{ day: '2027-04-13', parcels: 4 }] });
  expect(carriedChanges(before, { ...before, ...edit }, '2027-03-23')).toEqual([{ day, parcels: 4 }]);
});

test.each([
  ['2027-03-17', '2027-03-24T08:00', '2027-03-24'],
  ['2027-03-17', '2027-03-24T10:00', '2027-03-25'],
  ['2027-03-17', '2027-03-25T10:00', '2027-03-29'],
  ['2027-03-13', '2027-03-25T10:00', '2027-03-27'],
  ['2027-03-17', '2027-03-27T10:00', '2027-03-28'],
  ['2027-03-17', '2027-03-30T08:30', '2027-03-31'],
  ['2027-03-17', '2027-03-10T10:00', '2027-03-17'],
])('nine o’clock on %s, asked for again at %s UTC, is on %s', (day, now, again) => {
  const holidays = new Map([['2027-03-26', { name: 'Good Friday', closed: false }]]);
  expect(dayToRepeat(day, `${day}T09:00:00.000Z`, `${now}:00.000Z`, LONDON, holidays)).toBe(again);
});
