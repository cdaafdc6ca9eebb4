import { type City, city } from '../../../domain/entities/city.ts';
import { type Company, company } from '../../../domain/entities/company.ts';
import { type Customer, customer } from '../../../domain/entities/customer.ts';
import { type Place, place } from '../../../domain/entities/place.ts';
import { type ServiceArea, serviceArea } from '../../../domain/entities/serviceArea.ts';
import { type WayPoint, wayPoint } from '../../../domain/entities/wayPoint.ts';
import { overlaps } from '../../db/expressions.ts';
import { conflict } from '../../problems.ts';
import { asSystem, type Work } from '../../work.ts';
import type { Keeper } from '../records/keeper.ts';
import { removeRecord } from '../records/removeRecord.ts';
import { areaAt, nearestCity, redrawAreas } from './geography.ts';

async function cityOfCompany(work: Work, id: number | null): Promise<number | null> {
  const owner = await work.db
    .selectFrom('companies')
    .select('city_id')
    .where('id', '=', id ?? 0)
    .executeTakeFirst();
  return owner?.city_id ?? null;
}

const inItsArea = async (
  work: Work,
  draft: Place | WayPoint,
): Promise<{ service_area_id: number | null }> => ({
  service_area_id: await areaAt(work, draft.city_id, draft.location),
});

export const cities: Keeper<City> = { entity: city };

export const serviceAreas: Keeper<ServiceArea> = {
  entity: serviceArea,
  async afterSave(work, saved, before) {
    await redrawAreas(work, saved.city_id);
    if (before && before.city_id !== saved.city_id) await redrawAreas(work, before.city_id);
  },
  async beforeRemove(work, area) {
    // Someone whose last area went would see the whole firm.
    const people = await work.db
      .selectFrom('users')
      .select('id')
      .where(overlaps('service_area_ids', [area.id]))
      .where('user_type', 'in', ['manager', 'controller'])
      .where('archived_at', 'is', null)
      .execute();
    if (people.length > 0) throw conflict('in_use', { count: people.length, resource: 'users' });
    await redrawAreas(work, area.city_id, area.id);
  },
};

export const wayPoints: Keeper<WayPoint> = {
  entity: wayPoint,
  cityOf: async (work, draft) => draft.city_id ?? nearestCity(work, draft.location),
  derive: inItsArea,
};

export const places: Keeper<Place> = {
  entity: place,
  cityOf: (work, draft) => cityOfCompany(work, draft.company_id),
  derive: inItsArea,
};

export const companies: Keeper<Company> = {
  entity: company,
  derive: async (_work, draft) =>
    'middleware_token' in draft ? { middleware_token: draft.middleware_token } : {},
  async afterSave(work, saved, before) {
    if (!before || before.city_id === saved.city_id) return;
    await work.db
      .updateTable('places')
      .set({ city_id: saved.city_id })
      .where('company_id', '=', saved.id)
      .execute();
    await redrawAreas(work, saved.city_id);
  },
  async beforeRemove(work, { id }) {
    const sites = work.db
      .selectFrom('places')
      .select('id')
      .where('company_id', '=', id)
      .where('archived_at', 'is', null);
    for (const site of await sites.execute()) await removeRecord(asSystem(work), places, site.id);
  },
};

export const customers: Keeper<Customer> = {
  entity: customer,
  cityOf: async (work, draft) => draft.city_id ?? cityOfCompany(work, draft.company_id),
};
