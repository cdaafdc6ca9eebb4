import { createFirm } from '../../support/firm.ts';
import { houseAt, riverby } from '../../support/osm.ts';
import { plannedFirm } from '../../support/plans.ts';
import { until } from './steps.ts';

const sendMap = (admin, city) =>
  admin.put(`/cities/${city.id}/map`, riverby().bytes(), { 'content-type': 'application/octet-stream' });

/** A second city, with a map and a draft plan. */
export async function planMappedTown({ admin, baseUrl }) {
  const town = await plannedFirm({
    admin,
    now: () => new Date().toISOString(),
    firm: (fields) => createFirm(baseUrl, admin, fields),
  });
  await sendMap(admin, town.city);
  await until('the map', async () => (await admin.get(`/cities/${town.city.id}/map`)).state === 'ready');
  await town.rostered({ clockedIn: false });
  await town.drop(houseAt('Mill Lane', 20));
  await town.open().plan();
  return town.city;
}

/** Its price still waits for the roads, if the server is stopped at once. */
export async function bookWhileMapBuilds({ admin, baseUrl }) {
  const town = await createFirm(baseUrl, admin);
  await sendMap(admin, town.city);
  await town.order({ assign_policy: 'manual' });
}
