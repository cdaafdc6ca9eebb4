import { addMinutes } from '../../domain/time/instants.ts';
import { addDays, localDay } from '../../domain/time/localTime.ts';
import { MOBILE } from './firm.ts';
import { PNG } from './samples.ts';

let serial = 0;

export const sendCheck = (driver, { id }, more) =>
  driver.send('POST', `${MOBILE}/vehicle_checks`, {
    check: { vehicle_id: id, client_id: `check ${++serial}`, ...more },
  });

export function sendCheckPicture(driver, client_id, position = 1, bytes = PNG) {
  const form = new FormData();
  for (const [name, value] of Object.entries({ client_id, position, file: new Blob([bytes]) }))
    form.set(name, value);
  return driver.send('PUT', `${MOBILE}/vehicle_checks/pictures`, form);
}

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
