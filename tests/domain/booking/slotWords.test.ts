import { expect, test } from 'vitest';
import { wallClock } from '../../../domain/time/localTime.ts';
import { readWhen } from '../../../server/modules/booking/import/read/dates.ts';

const ZONE = 'America/Los_Angeles';
const when = (date, slot, country = 'US') =>
  readWhen({ date, slot }, { country, time_zone: ZONE, day: '2027-04-01' });

/** As `13:00-15:00`, with a plus for the next day, and then how sure the reader was. */
function hours(slot, country) {
  const { window_start_at, window_end_at, certainty } = when('2027-04-13', slot, country);
  const shown = (at) =>
    at ? wallClock(at, ZONE).replace('2027-04-13T', '').replace('2027-04-14T', '+') : '';
  return `${shown(window_start_at)}-${shown(window_end_at)} ${certainty ?? ''}`.trim();
}

test.each([
  [
    '13:00-15:00',
    ['1-3pm', '1 – 3 p.m.', '1:00 PM - 3:00PM', '01:00 - 03:00 PM', 'between 1 and 3pm', '1p-3p'],
  ],
  ['13:00-15:00', ['13-15 Uhr', 'von 13 bis 15 Uhr', 'de 13h à 15h', 'dalle 13 alle 15', 'das 13h às 15h00']],
  [
    '13:00-15:00',
    ['de 13 a 15 h', 'entre las 13 y las 15', 'tussen 13.00 en 15.00 uur', '1300-1500', '13 bis 15'],
  ],
  ['13:00-15:00', ['Lunch (1pm - 3pm)', '2027-04-13 13:00 - 2027-04-13 15:00', '04/13/2027 13:00-15:00']],
  ['11:00-13:00', ['11-1pm', '11am to 1pm']],
  ['09:00-12:00', ['9-12pm', '9-12', '9am - noon', '9.00-12.00']],
  ['12:00-14:00', ['12-2pm', 'noon-2pm']],
  ['20:00-+00:00', ['20:00-00:00', '20-24', '8pm - midnight', '8pm-12am']],
  [
    '14:00-14:00',
    ['14 Uhr', '14h', 'ore 14', '2pm', '2027-04-13T14:00:00-07:00', '2027-04-13 14:00:00 -0700'],
  ],
  [
    '-12:00',
    ['before 12:00:00', 'by noon', 'bis 12 Uhr', 'avant 12h', 'entro le 12', 'before 04/13/2027 12:00'],
  ],
  ['14:00-', ['after 2pm', 'ab 14 Uhr', 'à partir de 14h', 'vanaf 14:00']],
  ['02:00-04:00', ['02:00-04:00', '2-4am', '2-4 Uhr']],
  ['09:00-17:00 guess', ['9-5', '9am-5', '9:00-5:00']],
  ['22:00-+02:00 guess', ['22:00-02:00', '10pm-2am']],
  ['08:00-12:00 guess', ['Morning', 'AM', 'vormittags', 'Mañana']],
  ['14:00-16:00 doubt', ['2-4', '2:00-4:00']],
  ['10:00-12:00 doubt', ['10-12am']],
])('%s is how these are read: %j', (expected, texts) => {
  for (const text of texts) expect(hours(text), text).toBe(expected);
});

test('where clocks have 24 hours, an early hour is early', () =>
  expect(hours('5:00-7:00', 'DE')).toBe('05:00-07:00'));

test.each(['soon', '25:00', '9:75', '13pm', '9-11, 14-16', '9h-11h-13h'])('%s is refused', (text) =>
  expect(() => hours(text)).toThrow(),
);

test.each([
  ...['2027/04/13', '13 April, 2027', 'Tuesday, April 13, 2027', 'terça-feira, 13 de abril de 2027', '4/13'],
  ...[
    '13 apr 2027',
    'Tue 13 Apr',
    'April 13',
    '13.04.',
    '2027-04-13 00:00:00',
    String(Date.UTC(2027, 3, 13) / 1000),
  ],
])('%s is a day with no time', (text) => expect(when(text, 'Anytime')).toEqual({ day: '2027-04-13' }));

test('a day with no year is the nearest, and a day that does not exist is refused', () => {
  expect([when('Dec 30').day, when('tomorrow').day]).toEqual(['2026-12-30', '2027-04-02']);
  for (const text of ['02/30/2027', 'Monday', '13']) expect(() => when(text), text).toThrow();
});
