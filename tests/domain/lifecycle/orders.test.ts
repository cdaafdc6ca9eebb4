import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { METRES_PER_MILE } from '../../../domain/geo/points.ts';
import { secondsFor } from '../../../domain/geo/travel.ts';
import { driverPrice, priceBooking, ratesOf, sumOf, termsOf } from '../../../domain/money/pricing.ts';
import { joinAddress, pickupWarnings, splitAddress } from '../../../domain/orders/addresses.ts';
import { delayOf } from '../../../domain/orders/lateness.ts';
import { allowedMoves, ORDER_STATUSES, statusGroup } from '../../../domain/orders/lifecycle.ts';
import { keysOf, pinnedOf, placeByKeys } from '../../../domain/orders/placement.ts';
import { serviceDeadline } from '../../../domain/orders/serviceRules.ts';
import { sectorLabelKey, WORDINGS } from '../../../domain/orders/wording.ts';
import { LANGUAGES } from '../../../domain/text/languages.ts';
import { translate } from '../../../server/modules/platform/texts/texts.ts';
import { CENTRE, north } from '../../support/firm.ts';

describe('the lifecycle', () => {
  const RESET = 'open dispatching queued';
  const HALT = 'on_hold order_cancelled';
  const TABLE = {
    open: `dispatching assigned queued ${HALT}`,
    queued: `open assigned delivery_done ${HALT}`,
    dispatching: `assigned ${RESET} ${HALT}`,
    assigned: `order_arrived assigned ${RESET} ${HALT}`,
    order_arrived: `pickup_started assigned ${RESET} ${HALT}`,
    pickup_started: `pickup_arrived assigned ${RESET} ${HALT}`,
    pickup_arrived: `pickup_done assigned ${RESET} ${HALT}`,
    pickup_done: `delivery_started queued ${HALT}`,
    delivery_started: `delivery_arrived pickup_done ${HALT}`,
    delivery_arrived: `delivery_done ${HALT}`,
    on_hold: `delivery_started assigned ${RESET} order_cancelled`,
    delivery_done: 'archived open',
    order_cancelled: `archived ${RESET}`,
    archived: '',
  };
  const movesFrom = (status) => allowedMoves({ status, status_before_hold: null });

  test.each(ORDER_STATUSES)('%s has exactly its moves', (status) => {
    expect(movesFrom(status).sort().join(' ')).toBe(TABLE[status].split(' ').sort().join(' '));
  });

  test('a hold can go back to where it came from', () => {
    expect(allowedMoves({ status: 'on_hold', status_before_hold: 'pickup_arrived' })).toContain(
      'pickup_arrived',
    );
  });

  test('every status can be reached from a new order, and none is a dead end before the archive', () => {
    const reachedFrom = (start) => {
      const reached = new Set([start]);
      for (const status of reached) for (const next of movesFrom(status)) reached.add(next);
      return reached;
    };
    expect(reachedFrom('open').size).toBe(ORDER_STATUSES.length);
    for (const status of ORDER_STATUSES) expect(reachedFrom(status)).toContain('archived');
  });

  test('the status bar has three groups', () => {
    const inGroup = (group) => ORDER_STATUSES.filter((status) => statusGroup(status) === group).join(' ');
    expect(inGroup('pending')).toBe('open queued dispatching assigned order_arrived on_hold');
    expect(inGroup('completed')).toBe('delivery_done order_cancelled archived');
  });

  test('every status has a label for every sector, in every language', () => {
    for (const language of LANGUAGES)
      for (const wording of WORDINGS)
        for (const status of ORDER_STATUSES)
          expect(translate(language, sectorLabelKey(wording, status))).not.toMatch(/^sectors\./);
  });
});

describe('prices', () => {
  const companyPrice = (company, metres) =>
    sumOf(priceBooking([termsOf(ratesOf(company), { metres }, 'miles')])[0]);

  test('a fee of £12.00 and 7 miles at £1.20 is 2040', () => {
    expect(companyPrice({ delivery_fee: 1200, cost_per_mile: 120 }, 7 * METRES_PER_MILE)).toBe(2040);
  });

  test('a driver is paid by distance only beyond the distance that a drop includes', () => {
    const rates = { drop_fixed_cost: 300, drop_max_distance: 2 * METRES_PER_MILE, drop_distance_cost: 50 };
    expect([1, 2, 5].map((miles) => driverPrice(rates, miles * METRES_PER_MILE))).toEqual([300, 300, 450]);
  });

  test('a driver’s pay is rounded to the nearest penny', () => {
    const rates = { drop_fixed_cost: 300, drop_max_distance: 0, drop_distance_cost: 10 };
    expect([0.14, 0.16].map((miles) => driverPrice(rates, miles * METRES_PER_MILE))).toEqual([301, 302]);
  });

  test('a price is whole, and within half a penny of the exact one', () => {
    const isRoundedOnce = (delivery_fee, cost_per_mile, metres) => {
      const price = companyPrice({ delivery_fee, cost_per_mile }, metres);
      return (
        Number.isInteger(price) &&
        Math.abs(price - delivery_fee - cost_per_mile * (metres / METRES_PER_MILE)) < 0.5001
      );
    };
    fc.assert(fc.property(fc.nat(1e5), fc.nat(1e4), fc.nat(1e6), isRoundedOnce), { seed: 1 });
  });
});

describe('times', () => {
  test.each([
    [{ deadline_minutes: 60 }, '2027-07-01T10:00', '2027-07-01T11:00'],
    [{ deadline_time: '17:00' }, '2027-07-01T10:00', '2027-07-01T16:00'],
    [{ deadline_time: '17:00' }, '2027-03-27T17:00', '2027-03-28T16:00'],
    [{ deadline_time: '17:00', deadline_minutes: 240 }, '2027-01-12T15:00', '2027-01-12T17:00'],
  ])('the service %j, booked at %s UTC, is due at %s', (service, from, due) => {
    expect(serviceDeadline(service, `${from}:00.000Z`, 'Europe/London')).toBe(`${due}:00.000Z`);
  });

  const at = (time) => `2027-01-12T${time}:00.000Z`;
  test.each([
    [{ status: 'open' }, '11:59', null],
    [{ status: 'open' }, '12:12', { seconds: 720, isForecast: false }],
    [{ status: 'assigned', eta_at: at('12:05') }, '11:30', { seconds: 300, isForecast: true }],
    [{ status: 'delivery_done', ended_at: at('11:55') }, '15:00', null],
    [{ status: 'delivery_done', ended_at: at('12:02') }, '15:00', { seconds: 120, isForecast: false }],
    [
      { status: 'dispatching', distance: 10_000 },
      '11:50',
      { seconds: secondsFor(10_000, 45) - 600, isForecast: true },
    ],
    [{ status: 'queued', distance: 10_000 }, '11:50', null],
    [{ status: 'open', distance: 10_000 }, '12:05', { seconds: 300, isForecast: false }],
    [{ status: 'order_cancelled', ended_at: at('14:00') }, '15:00', null],
  ])('due at noon, %j at %s is late by %j', (order, now, delay) => {
    expect(delayOf({ deadline_at: at('12:00'), ...order }, at(now))).toEqual(delay);
  });
});

describe('addresses', () => {
  test.each([
    ['12A Abberley Hall Road', 'GB', '12A'],
    ['Straße des 17. Juni 135', 'DE', '135'],
    ['Market Arcade', 'GB', ''],
  ])('%s splits and joins again', (line, country, number) => {
    expect(splitAddress(line).number).toBe(number);
    expect(joinAddress(splitAddress(line), country)).toBe(line);
  });

  const placeAmong = (known, { number, street, postal_code }) =>
    placeByKeys(pinnedOf(known), keysOf({ address_line_1: `${number} ${street}`, postal_code }));
  const known = [{ address_line_1: '3 Abberley Hall Road', postal_code: 'NP20 3DZ', location: CENTRE }];
  test.each([
    ['3', 'abberley hall road', 'np203dz', []],
    ['12A', 'Abberley Hall Road', 'NP20 3DZ', ['coordinates_imprecise']],
    ['1', 'Other Road', 'NP20 3DZ', ['coordinates_imprecise']],
    ['3', 'Abberley Hall Road', 'NP19 0AA', ['postcode_conflict']],
    ['3', 'Abberley Hall Road', '', ['postcode_missing']],
    ['', 'Abberley Hall Road', 'NP20 3DZ', ['not_enough_information', 'coordinates_imprecise']],
    ['1', 'Other Road', 'NP19 0AA', ['address_not_found']],
  ])('%s %s, %s warns of %j', (number, street, postal_code, warnings) => {
    const location = warnings.includes('address_not_found') ? null : CENTRE;
    expect(placeAmong(known, { number, street, postal_code })).toMatchObject({ warnings, location });
  });

  test.each([
    ['12 Park Road', '12 park rd.', '12, Park Road', 'Flat 2, 12 Park Road', '12 Park Road, Newport'],
    ['12A St Mary’s Close', '12 a St. Marys Cl'],
    ['Hauptstraße 5', 'Hauptstr. 5', 'HAUPTSTRASSE 5'],
  ])('%s is one house however it is spelt', (...lines) => {
    expect(new Set(lines.map((address_line_1) => keysOf({ address_line_1 }).house)).size).toBe(1);
  });

  test('a street of the same name in another part of town is never picked', () => {
    const town = [
      { address_line_1: '1 Church Road', postal_code: 'NP20 1AA', location: CENTRE },
      { address_line_1: '1 Church Road', postal_code: 'NP18 2BB', location: north(8000) },
      { address_line_1: null, postal_code: 'NP44 3CC', location: north(-9000) },
    ];
    const place = (number, postal_code) => placeAmong(town, { number, street: 'Church Road', postal_code });
    expect(place(1, 'NP18 2BB').location).toEqual(north(8000));
    expect(place(3, 'NP18 2ZZ').location).toEqual(north(8000));
    expect(place(1, 'NP44 3CC')).toMatchObject({
      location: north(-9000),
      warnings: ['coordinates_imprecise', 'postcode_conflict'],
    });
    expect(place(3, 'CF3 9ZZ').warnings).toEqual(['address_not_found']);
    expect(place(1, '')).toMatchObject({
      location: null,
      warnings: ['postcode_missing', 'coordinates_unresolved'],
    });
  });

  test('an unknown house is placed at the nearest number in its street', () => {
    const street = [3, 90, 41].map((number) => ({
      address_line_1: `${number} Long Road`,
      postal_code: null,
      location: north(number),
    }));
    expect(placeAmong(street, { number: '45', street: 'Long Road', postal_code: '' }).location).toEqual(
      north(41),
    );
  });

  test.each([
    [{ postal_code: 'np203dz' }, 'miles', ['unchanged']],
    [{ postal_code: 'NP19 0AA' }, 'miles', ['postcode_differs']],
    [{ location: north(2500) }, 'miles', []],
    [{ location: north(2500) }, 'km', ['far']],
    [{ location: north(3300) }, 'miles', ['far']],
  ])('a pickup changed by %j, in %s, warns of %j', (change, unit, warnings) => {
    expect(pickupWarnings(known[0], { ...known[0], ...change }, unit)).toEqual(warnings);
  });
});
