import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { LANGUAGES } from '../../../domain/text/languages.ts';
import { dateToType, typedDate } from '../../../domain/text/typedDates.ts';

const reader = (kind, language, more) => (text) =>
  typedDate(text, kind, { language, today: '2027-01-12', ...more });

test.each(LANGUAGES)('in %s, what is shown reads back in every month', (language) => {
  for (let month = 1; month <= 12; month++) {
    const day = `2028-${String(month).padStart(2, '0')}-09`;
    for (const [kind, value] of Object.entries({ date: day, datetime: `${day}T07:05`, time: '23:59' })) {
      const read = reader(kind, language);
      expect([read(dateToType(value, kind, language)), read(value)]).toEqual([value, value]);
    }
  }
});

test('dates and times are read as people type them', () => {
  for (const text of ['3.4.2027', '03/04/27', '3-4', ' 3. APRIL ', 'apr 3, 2027'])
    expect(reader('date', 'de')(text), text).toBe('2027-04-03');
  expect(reader('date', 'en', { putsMonthFirst: true })('3/4/2027')).toBe('2027-03-04');
  const times = ['9', '930', '9.30', '9h30', '2:30 PM', '12 am', '14 Uhr'].map(reader('time', 'en'));
  expect(times).toEqual(['09:00', '09:30', '09:30', '09:30', '14:30', '00:00', '14:00']);
  expect(['3/4 9:30', '3 Apr 2027 2pm'].map(reader('datetime', 'en'))).toEqual([
    '2027-04-03T09:30',
    '2027-04-03T14:00',
  ]);
  for (const text of ['3.4.2027 14.00', '3.4. 14.00 Uhr', '3. April, 14 Uhr', '3/4 14h', '14:00', '2 pm'])
    expect(reader('datetime', 'de', { day: '2027-04-03' })(text), text).toBe('2027-04-03T14:00');
  expect(reader('datetime', 'en')('9:30')).toBe('2027-01-12T09:30');
});

test('what is no date or time is refused, and nothing is none', () => {
  const refused = {
    date: ['31.4.2027', '29.2.2027', '1.13.2027', '3', '3.4.202', '3 jui 2027', '1.2.3.4', 'demain'],
    time: ['24:00', '9:60', '13 pm', 'midi'],
    datetime: ['3.4.2027', '3.04', '9', '3.4.2027 25:00'],
  };
  for (const [kind, texts] of Object.entries(refused)) {
    for (const text of texts) expect(reader(kind, 'fr')(text), text).toBeUndefined();
    expect(reader(kind, 'fr')(' ')).toBe('');
  }
});

test('no page has the browser’s own date or time inputs, which ignore the page’s language', () => {
  const native =
    /type="(date|time|datetime-local|month)"|\b(Date|Time|DateTime)Input\b[^;]*from 'react-admin'/;
  const files = ['src', 'resources']
    .map((folder) => join(import.meta.dirname, '../../..', folder))
    .flatMap((folder) => readdirSync(folder, { recursive: true }).map((file) => join(folder, file)))
    .filter((file) => file.endsWith('.tsx'));
  const hasOne = (file) => native.test(readFileSync(file, 'utf8'));
  expect(files.filter(hasOne)).toEqual([]);
});
