import { expect, test } from 'vitest';
import { can, ROLES } from '../../../domain/access/policy.ts';
import { seesOrder } from '../../../server/modules/platform/records/scope.ts';

// The API tests hold the server to the policy. These hold the policy to what each role is for.
test.each([
  [
    'admin',
    'market_sectors.edit mail.edit travel.edit integrations.edit personal_data.read personal_data.erase health.edit',
  ],
  [
    'admin manager',
    'orders.edit_prices orders.reopen statements.issue rate_cards.edit settings.edit map.read',
  ],
  [
    'admin manager',
    'users.edit companies.edit places.edit customers.edit shifts.edit warehouses.edit way_points.edit',
  ],
  [
    'admin manager controller',
    'orders.dispatch orders.read_pay board.command runs.cancel pre_orders.plan cash.edit',
  ],
  [
    'admin manager controller dispatcher',
    'orders.create orders.edit orders.cancel orders.read_log orders.read_driver',
  ],
  ['admin manager controller observer dispatcher', 'orders.read reports.read'],
  ['admin manager observer dispatcher', 'statements.read'],
  ['admin manager controller driver', 'order_progress.report'],
  ['driver', 'driver_app.use'],
  ['', 'orders.unheard_of nothing.read orders.constructor'],
])('only “%s” may %s', (roles, rights) => {
  for (const right of rights.split(' '))
    expect(ROLES.filter((role) => can(role, ...right.split('.'))).join(' '), right).toBe(roles);
});

test.each([
  [{}, [true, true, true]],
  [{ companyIds: [1] }, [true, false, true]],
  [{ companyIds: [] }, [false, false, false]],
  [{ areaIds: [5] }, [true, false, false]],
])('someone kept to %j hears of the orders in that scope alone', (scope, seen) => {
  const viewer = { companyIds: null, areaIds: null, closed: [], ...scope };
  const orders = [
    { company_id: 1, service_area_id: 5 },
    { company_id: 2, service_area_id: 6 },
    { company_id: 1, service_area_id: null },
  ];
  expect(orders.map((order) => seesOrder(viewer, order))).toEqual(seen);
});
