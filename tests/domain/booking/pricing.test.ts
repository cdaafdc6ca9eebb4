import { expect, test } from 'vitest';
import { METRES_PER_MILE } from '../../../domain/geo/points.ts';
import { hourlyPay } from '../../../domain/money/payPlans.ts';
import { priceBooking, ratesOf, sumOf, termsOf } from '../../../domain/money/pricing.ts';

const priceOf = (card, ...trips) =>
  sumOf(
    priceBooking(
      trips.map((trip) =>
        termsOf(
          ratesOf({ delivery_fee: 0, cost_per_mile: 0 }, undefined, card),
          { metres: 0, ...trip },
          'miles',
        ),
      ),
    ).flat(),
  );

test('a band includes its end, in whatever order bands are given, and miles take over after the last', () => {
  const card = {
    cost_per_mile: 100,
    distance_bands: [
      { up_to: 5000, amount: 600 },
      { up_to: 2000, amount: 400 },
    ],
  };
  const distances = [null, 0, 2000, 2001, 5000, 5000 + 2 * METRES_PER_MILE];
  expect(distances.map((metres) => priceOf(card, { metres }))).toEqual([0, 400, 400, 600, 600, 800]);
});

test('a weight band starts above its weight', () => {
  const card = {
    weight_bands: [
      { over: 5000, amount: 100 },
      { over: 20_000, amount: 300 },
    ],
  };
  expect([null, 5000, 5001, 20_001].map((grams) => priceOf(card, { grams }))).toEqual([0, 0, 100, 300]);
});

test.each([
  ['NP2', 'NP20 1FX', false],
  ['NP2', 'np21fx', true],
  ['NP2*', 'NP20 1FX', true],
  ['cf10; np20 ,', 'NP201FX', true],
  ['NP20 1FX', 'np201fx', true],
  ['NP20 1*', 'NP20 2PW', false],
  ['01310', '01310-100', true],
  ['750', '75001', false],
  ['*', null, false],
])('the zone %s holds %s: %s', (postcodes, postal_code, holds) => {
  expect(priceOf({ zones: [{ postcodes, amount: 1 }] }, { postal_code })).toBe(Number(holds));
});

test.each([
  ['22:00', '06:00', '2027-01-15T22:00', 1],
  ['22:00', '06:00', '2027-01-16T05:59', 1],
  ['22:00', '06:00', '2027-01-16T06:00', 0],
  ['22:00', '06:00', '2027-01-15T05:00', 0],
  ['00:00', '00:00', '2027-01-15T23:59', 1],
  ['00:00', '00:00', '2027-01-16T00:00', 0],
  ['12:00', '14:00', '2027-01-15T14:00', 0],
])('a Friday surcharge from %s until %s, at %s, is %i', (from, until, localTime, price) => {
  expect(priceOf({ surcharges: [{ from, until, weekdays: ['fri'], amount: 1 }] }, { localTime })).toBe(price);
});

test('a booking meets the minimum as a whole', () => {
  const card = { delivery_fee: 300, extra_drop_fee: 150, minimum_price: 500 };
  expect([1, 2, 3].map((drops) => priceOf(card, ...Array(drops).fill({})))).toEqual([500, 500, 600]);
});

test('only an hourly plan pays for clocked time', () => {
  expect(
    ['hour', 'drop', null].map((pay_basis) => hourlyPay({ pay_basis, pay_rate: 1221 }, 7.5 * 3600)),
  ).toEqual([9158, 0, 0]);
});
