// A van that goes off the road moves no goods and no money, and only keeps new work from its driver.
import { MOBILE } from '../../support/firm.ts';
import { bookOrder } from '../deeds/book.ts';
import { find, UNDER_WAY } from '../states.ts';

export const VEHICLES = {
  'report a van unsafe': {
    route: `POST ${MOBILE}/vehicle_checks`,
    async play(day) {
      const driver = day.driverWithId((await find(day, UNDER_WAY)).driverId);
      if (!driver) return;
      const { admin } = day.server;
      const van = await admin.post('/vehicles', {
        vehicle: { plate: `V${driver.id} ${day.calls}`, user_id: driver.id },
      });
      const body = { check: { vehicle_id: van.id, client_id: van.plate, faults: ['brakes'], unsafe: true } };
      await day.act({ by: driver, says: 'reports their van unsafe', body, mustBe: 'accepted' });
      await day.act({ by: driver, says: 'sends that again', body, isRepeat: true });
      const order = await bookOrder(day, { assign_policy: 'manual' });
      await day.act({
        by: day.manager,
        says: `gives ${order.name} to ${driver.name}`,
        route: 'PUT /orders/:id',
        params: order.id,
        body: { order: { user_id: driver.id } },
        mustBe: 'refused',
      });
      // The model knows no vehicles, so the driver goes on without one.
      await admin.put(`/vehicles/${van.id}`, { vehicle: { user_id: null } });
    },
  },
};
