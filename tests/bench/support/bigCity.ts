import { seededRandom } from '../../../domain/collections/random.ts';
import { CENTRE } from '../../support/firm.ts';

/** Points spread over a square of 16 km, the same each time. */
export function scatter(seed) {
  const random = seededRandom(seed);
  return () => ({ lat: CENTRE.lat + (random() - 0.5) * 0.144, lng: CENTRE.lng + (random() - 0.5) * 0.232 });
}

export const percentile = (values, share) =>
  values.toSorted((a, b) => a - b)[Math.min(values.length - 1, Math.floor(values.length * share))];

/** An idle driver at each point, written straight to the store. Gives their ids. */
export async function addDrivers(app, firm, points) {
  const people = points.map((_, n) => ({
    first_name: 'Driver',
    last_name: String(n),
    email: `d${n}@example.com`,
    user_type: 'driver',
    status: 'active',
    password_hash: '',
    city_id: firm.city.id,
  }));
  const drivers = await app.db.insertInto('users').values(people).returning('id').execute();
  const now = app.clock();
  const states = drivers.map(({ id }, n) => ({
    user_id: id,
    clocked_in_at: now,
    recorded_at: now,
    location: points[n],
  }));
  await app.db.insertInto('driver_states').values(states).execute();
  return drivers.map(({ id }) => id);
}
