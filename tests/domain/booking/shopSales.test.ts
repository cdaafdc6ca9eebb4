import { expect, test } from 'vitest';
import { isOurPostcode } from '../../../domain/booking/shopSales.ts';
import { readTimes } from '../../../server/modules/booking/shops/read/readTimes.ts';

test.each([
  ['NP20', 'np20 1fx', true],
  ['NP2', 'NP20 1FX', false],
  ['NP', 'NP201FX', true],
  ['N', 'NP20 1FX', false],
  ['NP20 1', 'NP20 1FX', true],
  ['NP20 2', 'NP20 1FX', false],
  ['SW1', 'SW1A 1AA', true],
  ['101', '10115', true],
  ['115', '10115', false],
  ['M5V', 'm5v 2t6', true],
  ['1017', '1017 GL', true],
])('postcodes that begin with %s take in %s: %s', (start, postcode, isOurs) => {
  expect(isOurPostcode([start], postcode)).toBe(isOurs);
});

const seconds = (time) => String(Date.parse(time) / 1000);
const AFTERNOON = {
  day: null,
  window_start_at: '2027-04-08T17:00:00.000Z',
  window_end_at: '2027-04-08T18:00:00.000Z',
};
const THAT_DAY = { day: '2027-04-08', window_start_at: null, window_end_at: null };

test.each([
  [{ 'Delivery-Date': '2027/04/08', 'Delivery-Time': '13:00 - 14:00' }, AFTERNOON],
  [{ 'Delivery Date': '04/08/2027', 'Delivery Time': '1:00 PM - 2:00PM' }, AFTERNOON],
  [{ 'Delivery Date': '8 April, 2027', 'Time Slot': 'As Soon As Possible.' }, THAT_DAY],
  [{ _orddd_lite_timestamp: seconds('2027-04-08T00:00Z'), _orddd_time_slot: '13:00 - 14:00' }, AFTERNOON],
  [{ 'Delivery Date': '08/04/2027', _orddd_lite_timestamp: seconds('2027-04-08T00:00-04:00') }, THAT_DAY],
  [{ jckwds_date_ymd: '20270408', jckwds_timeslot: '01:00 PM - 02:00 PM' }, AFTERNOON],
  [{ lpac_dps_delivery_date: '2027-04-08', lpac_dps_delivery_time: '1:00 PM - 2:00 PM' }, AFTERNOON],
  [{ 'Delivery-Time': '13:00 - 14:00' }, AFTERNOON],
])('a date picker’s %j is read in New York', (written, fields) => {
  const attributes = Object.entries(written).map(([name, value]) => ({ name, value }));
  const sale = { attributes, placed_at: '2027-04-08T12:00:00.000Z' };
  const read = readTimes({}, { country: 'US', time_zone: 'America/New_York' }, sale);
  expect([read.fields, read.faults]).toEqual([fields, {}]);
});
