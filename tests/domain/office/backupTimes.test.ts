import { DateTime } from 'luxon';
import { expect, test } from 'vitest';
import { isBackupDue } from '../../../domain/platform/backupTimes.ts';

/** The local times of the backups that an hourly look gives over some days. */
function backupsOf({ zone, from, days, everyHours = 24, isUp = () => true }) {
  const installed = DateTime.fromISO(from, { zone });
  const made = [];
  let last = installed.toUTC().toISO();
  for (let hour = 1; hour <= days * 24; hour++) {
    const now = installed.toUTC().startOf('hour').plus({ hours: hour });
    if (!isUp(now.setZone(zone)) || !isBackupDue({ everyHours, timeZone: zone }, last, now.toISO())) continue;
    last = now.plus({ seconds: 2 }).toISO();
    made.push(now.setZone(zone).toFormat('dd HH:mm'));
  }
  return made;
}

test.each([
  ['Europe/London', '2027-03-26T14:20', ['27 03:00', '28 03:00', '29 03:00', '30 03:00']],
  ['Europe/London', '2027-10-29T14:20', ['30 03:00', '31 03:00', '01 03:00', '02 03:00']],
  ['Europe/Athens', '2027-03-26T14:20', ['27 03:00', '28 04:00', '29 03:00', '30 03:00']],
  ['Europe/Athens', '2027-10-29T14:20', ['30 03:00', '31 03:00', '01 03:00', '02 03:00']],
  ['Asia/Kolkata', '2027-01-12T09:00', ['13 03:30', '14 03:30', '15 03:30', '16 03:30']],
  ['America/Los_Angeles', '2027-01-12T23:50', ['13 03:00', '14 03:00', '15 03:00', '16 03:00']],
])('in %s, installed at %s, there is one backup each night', (zone, from, nights) => {
  expect(backupsOf({ zone, from, days: 4 })).toEqual(nights);
});

const LONDON = { zone: 'Europe/London', from: '2027-01-12T14:20' };

test('another period is counted from the night, and 0 is never', () => {
  expect(backupsOf({ ...LONDON, days: 1, everyHours: 6 })).toEqual([
    '12 15:00',
    '12 21:00',
    '13 03:00',
    '13 09:00',
  ]);
  expect(backupsOf({ ...LONDON, days: 15, everyHours: 168 })).toEqual(['19 03:00', '26 03:00']);
  expect(backupsOf({ ...LONDON, days: 3, everyHours: 0 })).toEqual([]);
});

test('a missed night waits for the next, but a server that is off every night is still backed up', () => {
  const offOneNight = ({ day, hour }) => day !== 14 || hour >= 9;
  expect(backupsOf({ ...LONDON, days: 3, isUp: offOneNight })).toEqual(['13 03:00', '15 03:00']);
  expect(backupsOf({ ...LONDON, days: 4, isUp: ({ hour }) => hour >= 8 })).toEqual(['14 08:00', '16 08:00']);
});
