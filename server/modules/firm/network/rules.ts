import { type City, city } from '../../../../domain/entities/city.ts';
import { type Company, company } from '../../../../domain/entities/company.ts';
import { type Customer, customer } from '../../../../domain/entities/customer.ts';
import { type Place, place } from '../../../../domain/entities/place.ts';
import { type Service, service } from '../../../../domain/entities/service.ts';
import { type ServiceArea, serviceArea } from '../../../../domain/entities/serviceArea.ts';
import { type WayPoint, wayPoint } from '../../../../domain/entities/wayPoint.ts';
import { overlaps } from '../../../db/expressions.ts';
import { askForDuty } from '../../platform/duties/oversight.ts';
import type { RecordRules } from '../../platform/records/recordRules.ts';
import { refuseShared } from '../../platform/records/sharedRecords.ts';
import { conflict, invalid } from '../../platform/refusals/refusal.ts';
import { seal } from '../../platform/secrets/seal.ts';
import { newWebhookSecret } from '../../platform/webhooks/postWebhook.ts';
import { resumeWebhooks } from '../../platform/webhooks/stopWebhooks.ts';
import type { Work } from '../../platform/work/work.ts';
import { refuseParcelsLeft, refuseWorkInHand } from '../workInHand/refuseWorkInHand.ts';
import { adminsOf } from './areaAdmins.ts';
import { areaAt, nearestCity, redrawAreas, refuseAnnexing } from './geography.ts';
import { holidays } from './holidays.ts';
import { deliverySlots, openingTimes } from './hours.ts';
import { disown } from './orderResolutions.ts';
import { rateCards } from './rateCards.ts';
import { refuseOtherCompanies } from './refuseOtherCompanies.ts';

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

// Hours that outlived their city would be every city's, and so with a site or an area.
export const cities: RecordRules<City> = {
  entity: city,
  parts: [
    { rules: holidays, field: 'city_id' },
    { rules: openingTimes, field: 'city_id' },
    { rules: deliverySlots, field: 'city_id' },
  ],
};

export const serviceAreas: RecordRules<ServiceArea> = {
  entity: serviceArea,
  parts: [{ rules: deliverySlots, field: 'service_area_id' }],
  async derive(work, draft, before) {
    if (before) await refuseAnnexing(work, draft, before);
    return {};
  },
  async afterSave(work, saved, before) {
    await redrawAreas(work, saved.city_id);
    if (before && before.city_id !== saved.city_id) await redrawAreas(work, before.city_id);
  },
  async beforeRemove(work, area) {
    // Someone whose last area went would see the whole firm.
    const people = await adminsOf(work, area.id);
    if (people.length > 0) throw conflict('in_use', { count: people.length, resource: 'users' });
    await redrawAreas(work, area.city_id, area.id);
  },
};

export const wayPoints: RecordRules<WayPoint> = {
  entity: wayPoint,
  cityOf: async (work, draft) => draft.city_id ?? nearestCity(work, draft.location),
  derive: inItsArea,
};

/** A first site makes a company, with its customers, that area's. One with none may already work in another. */
async function refuseAdopting(work: Work, companyId: number): Promise<void> {
  if (!work.actor?.areaIds) return;
  const sites = work.db.selectFrom('places').select('id').where('company_id', '=', companyId);
  if (!(await sites.limit(1).executeTakeFirst())) await refuseShared(work, company, companyId);
}

/** Their orders could no longer be booked, and their merchants would not know why. */
async function refuseShops({ db }: Work, placeId: number): Promise<void> {
  const inUse = db.selectFrom('companies').select('id').where('archived_at', 'is', null);
  const shops = db.selectFrom('shops').select('id').where('place_id', '=', placeId);
  const { length: count } = await shops.where('company_id', 'in', inUse).execute();
  if (count > 0) throw conflict('in_use', { count, resource: 'shops' });
}

const isFirms = ({ warehouse, shared, company_id }: Place): boolean => warehouse && (shared || !company_id);

export const places: RecordRules<Place> = {
  entity: place,
  bounds: () => ['company_id'],
  parts: [
    { rules: holidays, field: 'place_id' },
    { rules: openingTimes, field: 'place_id' },
  ],
  async cityOf(work, draft) {
    if (!isFirms(draft)) return cityOfCompany(work, draft.company_id);
    return (
      draft.city_id ?? (await cityOfCompany(work, draft.company_id)) ?? nearestCity(work, draft.location)
    );
  },
  async derive(work, draft, before) {
    const shared = isFirms(draft);
    const company_id = shared ? null : draft.company_id;
    const isGivenAway = before?.shared && !draft.shared;
    if (!company_id && (!shared || isGivenAway)) throw invalid({ company_id: 'required' });
    if (!draft.city_id) throw conflict('no_city');
    // Its pre-orders would wait where nobody plans them.
    if (before?.warehouse && (!draft.warehouse || draft.city_id !== before.city_id))
      await refuseWorkInHand(work, 'places', before.id, 'warehouse_in_use');
    if (company_id && before?.shared) await refuseOtherCompanies(work, before.id, company_id);
    if (company_id && company_id !== before?.company_id) await refuseAdopting(work, company_id);
    return { shared, company_id, ...(await inItsArea(work, draft)) };
  },
  async beforeRemove(work, { id, warehouse, shared }) {
    await refuseWorkInHand(work, 'places', id, warehouse ? 'warehouse_in_use' : 'site_in_use');
    await refuseParcelsLeft(work, id);
    if (shared) await refuseShops(work, id);
  },
};

export const WATCH_CREDIT_LIMITS = 'watch credit limits';

export const companies: RecordRules<Company> = {
  entity: company,
  parts: [
    { rules: rateCards, field: 'company_id', isUnscoped: true },
    { rules: places, field: 'company_id', isUnscoped: true },
  ],
  async derive({ db }, { middleware_token, tax_treatment, tax_id, tax_exemption }, before) {
    if (tax_treatment === 'reverse_charge' && !tax_id) throw invalid({ tax_id: 'invoice_must_state' });
    if (tax_treatment === 'exempt' && !tax_exemption) throw invalid({ tax_exemption: 'invoice_must_state' });
    return {
      ...(middleware_token !== undefined && {
        middleware_token: middleware_token ? await seal(db, middleware_token) : null,
      }),
      ...(!before && { webhook_secret: await seal(db, newWebhookSecret()) }),
    };
  },
  async afterSave(work, saved, before) {
    if (!before) return;
    if (before.credit_limit !== saved.credit_limit)
      await askForDuty({ db: work.db, clock: () => work.now }, WATCH_CREDIT_LIMITS);
    if (before.middleware_url !== saved.middleware_url || before.middleware_port !== saved.middleware_port)
      await resumeWebhooks(work, saved.id);
    if (before.city_id === saved.city_id) return;
    await work.db
      .updateTable('standing_orders')
      .set({ city_id: saved.city_id })
      .where('company_id', '=', saved.id)
      .execute();
    await work.db
      .updateTable('places')
      .set({ city_id: saved.city_id })
      .where('company_id', '=', saved.id)
      .execute();
    await redrawAreas(work, saved.city_id);
  },
  async beforeRemove(work, { id }) {
    await refuseWorkInHand(work, 'companies', id, 'company_in_use');

    const resolutions = work.db
      .selectFrom('order_resolutions')
      .select(['id', 'company_ids'])
      .where(overlaps('company_ids', [id]))
      .where('archived_at', 'is', null);
    for (const resolution of await resolutions.execute()) await disown(work, resolution, id);
  },
};

export const customers: RecordRules<Customer> = {
  entity: customer,
  bounds: () => ['company_id'],
  cityOf: async (work, draft) => draft.city_id ?? cityOfCompany(work, draft.company_id),
  async derive(work, { payment_mode, payment_mode_id }, before) {
    const isUnchanged = payment_mode === before?.payment_mode && payment_mode_id === before.payment_mode_id;
    if (!payment_mode_id || isUnchanged) return {};
    const named = await work.db
      .selectFrom('payment_modes')
      .select('kind')
      .where('id', '=', payment_mode_id)
      .executeTakeFirstOrThrow();
    if (named.kind !== payment_mode) throw invalid({ payment_mode_id: 'other_payment_kind' });
    return {};
  },
};

export const services: RecordRules<Service> = {
  entity: service,
  async derive(_work, { deadline_minutes, deadline_time }) {
    if (deadline_minutes && deadline_time) throw invalid({ deadline_time: 'two_deadlines' });
    return {};
  },
  // A card that outlived its service would be everyone's.
  parts: [{ rules: rateCards, field: 'service_id' }],
};
