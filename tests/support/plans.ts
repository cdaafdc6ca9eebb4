import { addMinutes } from '../../domain/time/instants.ts';
import { addDays, dayStart, localDay } from '../../domain/time/localTime.ts';
import { CENTRE } from './firm.ts';

const ZONE = 'Europe/London';

/** A point so many metres east and north of the centre. */
export const at = (east, north) => ({ lat: CENTRE.lat + north / 111_195, lng: CENTRE.lng + east / 69_090 });

/** The nth of any number of doors, spread evenly round the centre. */
export const door = (n) =>
  at(250 * Math.sqrt(n + 4) * Math.cos(2.4 * n), 250 * Math.sqrt(n + 4) * Math.sin(2.4 * n));

export const idsOn = (route) => route.stops.map(({ order_id }) => order_id);

/** A day's plan as one user has it open: each step carries the stamp of what they last saw. */
export function planOf(client, city, day, place) {
  const path = (rest = '') =>
    `/plans/${day}${rest}?city_id=${city.id}${place ? `&place_id=${place.id}` : ''}`;
  let stamp;
  function seen(plan) {
    stamp = plan.stamp ?? stamp;
    return plan;
  }
  const read = async () => seen(await client.get(path()));
  async function send(name, body, headers) {
    if (!stamp) await read();
    return client.send('POST', path(`/${name}`), { stamp, ...body }, headers);
  }
  /** Gives the plan, or the refusal. */
  const step = (name) => async (body) => seen((await send(name, body)).body);
  return {
    read,
    send,
    async plan(terms) {
      const { draft, error } = JSON.parse((await send('plan', terms)).body.trim().split('\n').at(-1));
      return error ?? seen(draft);
    },
    ...Object.fromEntries(
      ['move', 'route', 'undo', 'discard', 'commit', 'moves'].map((name) => [name, step(name)]),
    ),
    presence: () => client.put(path('/presence')),
  };
}

/** A firm with a warehouse, and ways to fill a day that is so many ahead. */
export async function plannedFirm(server, daysAhead = 2, fields = {}) {
  const firm = await server.firm({ ...fields, place: { warehouse: true, ...fields.place } });
  const day = addDays(localDay(server.now(), ZONE), daysAhead);
  const hour = (hours) => addMinutes(dayStart(day, ZONE), hours * 60);
  const drop = (location, more) =>
    firm.order({ location, weight: 1000, window_start_at: hour(9), window_end_at: hour(18), ...more });
  return {
    ...firm,
    day,
    hour,
    drop,
    async drops(count, more) {
      const orders = [];
      for (let n = 0; n < count; n++) orders.push(await drop(door(n), more));
      return orders;
    },
    /** A driver with a shift on the day, and with `vehicle` a van for it. */
    async rostered({ from = 8, to = 18, vehicle, shift, ...more } = {}) {
      const driver = await firm.driver({ transport_type: 'van', ...more });
      const plate = `VAN ${driver.id}`;
      const van =
        vehicle &&
        (await server.admin.post('/vehicles', { vehicle: { plate, city_id: firm.city.id, ...vehicle } }));
      const hours = { user_id: driver.id, starts_at: hour(from), ends_at: hour(to), vehicle_id: van?.id };
      return { ...driver, van, shift: await server.admin.post('/shifts', { shift: { ...hours, ...shift } }) };
    },
    flush: (terms) =>
      server.admin.post(`/warehouses/${firm.place.id}/manual_flush`, { plan_for_rota: true, ...terms }),
    open: (client = server.admin, place = undefined) => planOf(client, firm.city, day, place),
    /** Moves the clock to that hour of the day. */
    until: (hours) => server.pass((Date.parse(hour(hours)) - Date.parse(server.now())) / 1000),
  };
}
