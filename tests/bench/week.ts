// A later day's rounds for six rostered drivers on a real town's roads, through the API.
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { parse } from 'csv-parse/sync';
import { CENTRE } from '../support/firm.ts';
import { plannedFirm } from '../support/plans.ts';
import { giveMap, serveTown, timed } from './maps/serveTown.ts';

const NEWPORT = { name: 'Newport', country: 'GB', time_zone: 'Europe/London', location: CENTRE };
/** In kilograms. With 300 drops of 8 kg on average, the smallest must load again. */
const VANS = [800, 800, 600, 600, 450, 250];

async function measure(admin, firm, doors, count, daysAhead) {
  const day = await plannedFirm({ admin, now: () => new Date().toISOString(), firm: () => firm }, daysAhead);
  for (const kilograms of VANS)
    await day.rostered({ clockedIn: false, vehicle: { capacity: kilograms * 1000 } });
  const book = () => {
    const { lat, lng } = doors[Math.floor(Math.random() * doors.length)];
    const opens = 9 + Math.floor(Math.random() * 2);
    const window = Math.random() < 0.15 && {
      window_start_at: day.hour(opens),
      window_end_at: day.hour(opens + 2),
    };
    return day.drop(
      { lat: Number(lat), lng: Number(lng) },
      { weight: 1000 * Math.ceil(15 * Math.random()), ...window },
    );
  };
  for (let booked = 0; booked < count; booked++) await book();

  const open = day.open();
  const [seconds, plan] = await timed(() => open.plan({ break_after_minutes: 180 }));
  for (let booked = 0; booked < 5; booked++) await book();
  const [again, replanned] = await timed(() => open.plan({ break_after_minutes: 180 }));
  const [stored] = await timed(() => open.commit());
  const days = plan.routes.map(({ work_seconds }) => work_seconds);
  const pauses = (kind) =>
    plan.routes.flatMap((route) => route.pauses).filter((pause) => pause.kind === kind).length;
  return {
    drops: count,
    routes: plan.routes.length,
    left_out: plan.unplanned.length,
    longest_to_shortest: Number((Math.max(...days) / Math.min(...days)).toFixed(3)),
    breaks: pauses('break'),
    reloads: pauses('reload'),
    km: Math.round(plan.choice.even.distance / 1000),
    km_with_fewest: Math.round(plan.choice.fewest.distance / 1000),
    plan_seconds: seconds,
    take_in_5_seconds: again,
    others_moved: replanned.moved.filter(({ from }) => from).length,
    store_seconds: stored,
  };
}

/** `week DIR`, where DIR has newport.osm.pbf and addresses.csv. The doors are drawn afresh for each run. */
export default async function week([folder]) {
  if (!folder) throw new Error('week DIR');
  const doors = parse(readFileSync(join(folder, 'addresses.csv')), { columns: true });
  await serveTown(
    NEWPORT,
    async ({ admin, firm }) => {
      await giveMap(admin, firm.city, join(folder, 'newport.osm.pbf'));
      const rows = [];
      for (const [index, count] of [120, 300, 120, 300].entries())
        rows.push(await measure(admin, firm, doors, count, 2 + index));
      console.table(rows);
    },
    { warehouse: true },
  );
}
