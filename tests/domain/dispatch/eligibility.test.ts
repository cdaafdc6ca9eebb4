import { expect, test } from 'vitest';
import { obstacles } from '../../../server/planning/eligibility.ts';

/** Only just fit for the order, by every rule. */
const DRIVER = {
  is_active: true,
  is_clocked_in: true,
  city_id: 1,
  service_area_ids: [5],
  transport_type: 'van',
  exception_ids: [7, 8],
  order_count: 2,
  capacity: 10_000,
  load: 6000,
  volume_capacity: 900,
  volume_load: 500,
  parcel_capacity: 5,
  parcel_load: 3,
  carries_single: false,
};
const ORDER = {
  city_id: 1,
  service_area_id: 5,
  transport_types: ['car', 'van'],
  exception_ids: [7, 8],
  weight: 4000,
  volume: 400,
  parcel_count: 2,
  is_single: false,
  max_orders: 3,
};

test.each([
  [[], {}, {}],
  [[], { service_area_ids: [], capacity: null }, { transport_types: [], weight: 1e6 }],
  [[], { order_count: 0 }, { is_single: true }],
  [['disabled'], { is_active: false }, {}],
  [['clocked_out'], { is_clocked_in: false }, {}],
  [['other_area'], {}, { service_area_id: 6 }],
  [['other_area'], { service_area_ids: [] }, { city_id: 2 }],
  [['transport_type'], { transport_type: 'bicycle' }, {}],
  [['exceptions'], { exception_ids: [7] }, {}],
  [['order_limit'], { order_count: 3 }, {}],
  [['capacity'], { load: 6001 }, {}],
  [['capacity'], { volume_load: 501 }, {}],
  [['capacity'], {}, { parcel_count: 3 }],
  [['documents'], { has_lapsed: true }, {}],
  [['off_road'], { is_off_road: true }, {}],
  [['single'], {}, { is_single: true }],
  [['single'], { carries_single: true }, {}],
])('%j stands between a driver with %j and an order with %j', (expected, driver, order) => {
  expect(obstacles({ ...DRIVER, ...driver }, { ...ORDER, ...order })).toEqual(expected);
});
