import { addMinutes } from '../../domain/time/instants.ts';
import { addDays, localDay } from '../../domain/time/localTime.ts';

let serial = 0;

export function fleetOf(server) {
  const today = () => localDay(server.app.clock(), 'Europe/London');
  return {
    today,
    addVehicle: (more) => server.admin.post('/vehicles', { vehicle: { plate: `VAN ${++serial}`, ...more } }),
    /** One that is valid for so many days after today. */
    addDocument: (fields, days = 0) =>
      server.admin.post('/documents', {
        document: { kind: 'insurance', expires_on: addDays(today(), days), ...fields },
      }),
    /** Of eight hours, starting in so many. */
    addShift(driver, hours, more) {
      const starts_at = addMinutes(server.app.clock(), hours * 60);
      const shift = { user_id: driver.id, starts_at, ends_at: addMinutes(starts_at, 480), ...more };
      return server.admin.post('/shifts', { shift });
    },
  };
}
