import { nth, range } from '../../domain/collections/lists.ts';
import { pick, seededRandom } from '../../domain/collections/random.ts';
import type { Entity } from '../../domain/entities/entity.ts';
import { entityNamed } from '../../domain/entities/index.ts';
import type { Point } from '../../domain/geo/points.ts';
import type { Row } from '../db/expressions.ts';
import { rateCards } from '../modules/firm/network/rateCards.ts';
import {
  cities,
  companies,
  customers,
  places,
  serviceAreas,
  wayPoints,
} from '../modules/firm/network/rules.ts';
import { storeEntries } from '../modules/geo/addresses/book.ts';
import { createRecord } from '../modules/platform/records/saveRecord.ts';
import { changeSetting } from '../modules/platform/settings/changeSettings.ts';
import type { Work } from '../modules/platform/work/work.ts';
import { MERCHANTS, type Merchant, SECTORS, WHOLESALER } from './merchants.ts';
import { person } from './people.ts';
import { type Address, middleOf, nearestTo, type Town } from './town.ts';

export const REGION = { time_zone: 'Europe/London', currency: 'GBP' };
const SITES_A_COMPANY = 3;
const CUSTOMERS = 40;

const SETTINGS = {
  eta_refresh_minutes: 1,
  // Drivers who are many times faster than life would all seem to jump.
  mocked_position_seconds: 0,
  pickup_service_seconds: 60,
  delivery_service_seconds: 60,
  max_invites: 2,
  max_orders_per_driver: 2,
  support_phone: '01632 960100',
  drop_fixed_cost: 280,
  drop_max_distance: 1600,
  drop_distance_cost: 60,
  firm_name: 'Demo Couriers Ltd',
  firm_address: 'Unit 4, Example Wharf\nSampleton\nZZ1 1ZZ',
  firm_tax_id: 'GB 000 0000 00',
  firm_email: 'accounts@example.com',
  firm_bank_details: 'Example Bank\nSort code 00-00-00, account 00000000',
  tax_percent: 20,
};

const KIT = [
  { name: 'Insulated bag', type: 'bag', description: 'Keeps hot food hot for 45 minutes.' },
  { name: 'ID badge', type: 'badge', description: 'Worn at every door.' },
  { name: 'High-visibility jacket', type: 'jacket', description: 'Needed in the warehouse yard.' },
  { name: 'Medicines handling', type: 'training', description: 'A half-day course, renewed each year.' },
];

const SERVICES = [
  { name: 'Express', deadline_minutes: 45, priority: 50 },
  { name: 'Within 2 hours', deadline_minutes: 120, priority: 20 },
  { name: 'By 17:00', deadline_time: '17:00', transport_types: ['car', 'van'] },
];

const BULKY_GOODS = {
  name: 'Bulky goods',
  minimum_price: 650,
  weight_bands: [
    { over: 5000, amount: 150 },
    { over: 15_000, amount: 400 },
  ],
  second_attempt_fee: 300,
};

const RESOLUTIONS = {
  complete: ['Handed to the customer', 'Left in a safe place', 'Left with a neighbour'],
  cancel: ['Customer changed their mind', 'Out of stock', 'Booked twice'],
  reject: ['Outside the delivery area', 'Too large to carry'],
  fail: ['Nobody home', 'Address not found', 'Refused at the door'],
};

/** Makes the rows, and gives their ids. */
async function add(work: Work, kind: { entity: Entity } | string, rows: Row[]): Promise<number[]> {
  const ids: number[] = [];
  const rules = typeof kind === 'string' ? { entity: entityNamed(kind) } : kind;
  for (const row of rows) ids.push((await createRecord<{ id: number }>(work, rules, row)).id);
  return ids;
}

/** Two areas that meet at the town's middle, each with a waypoint in its northern and its southern half. */
async function seedAreas(work: Work, town: Town, city_id: number): Promise<void> {
  const middle = middleOf(town.addresses);
  const points = [...town.addresses, ...town.shops].map(({ location }) => location);
  const edge = (axis: keyof Point, side: 1 | -1): number =>
    side * (points.reduce((most, point) => Math.max(most, side * point[axis]), -180) + 0.003);
  const [south, north] = [edge('lat', -1), edge('lat', 1)];

  for (const [name, side] of [
    ['West', -1],
    ['East', 1],
  ] as const) {
    const lng = edge('lng', side);
    const coordinates = [
      { lat: south, lng },
      { lat: north, lng },
      { lat: north, lng: middle.lng },
      { lat: south, lng: middle.lng },
    ];
    await add(work, serviceAreas, [{ name: `${town.name} ${name}`, city_id, coordinates }]);
    for (const [half, upward] of [
      ['North', 1],
      ['South', -1],
    ] as const) {
      const quarter = town.addresses.filter(
        ({ location }) =>
          side * (location.lng - middle.lng) >= 0 && upward * (location.lat - middle.lat) >= 0,
      );
      const base = nearestTo(middleOf(quarter), town.addresses);
      const description = `Drivers wait by ${base.address_line_1}.`;
      await add(work, wayPoints, [
        { name: `${half}-${name.toLowerCase()} base`, city_id, description, location: base.location },
      ]);
    }
  }
}

function siteAt({ address_line_1, postal_code, location }: Address, name: string, index: number): Row {
  const { first_name, last_name, mobile } = person(300 + index);
  return { name, address_line_1, postal_code, location, mobile, contact: `${first_name} ${last_name}` };
}

function sitesOf(merchant: Merchant, town: Town, index: number): Row[] {
  if (merchant === WHOLESALER) {
    const { lat, lng } = middleOf(town.addresses);
    const yard = nearestTo({ lat: lat - 0.01, lng: lng + 0.018 }, town.addresses);
    return [{ ...siteAt(yard, `${town.name} warehouse`, 0), warehouse: true }];
  }
  const fitting = town.shops.filter(({ kind }) => merchant.kinds.includes(kind));
  const streetOf = ({ address_line_1 }: Address): string => address_line_1.replace(/^\d\S* /, '');
  const shops = [
    ...new Map((fitting.length > 0 ? fitting : town.shops).map((shop) => [streetOf(shop), shop])).values(),
  ];
  const count = Math.min(SITES_A_COMPANY, shops.length);
  return range(0, count - 1).map((site) => {
    const shop = nth(shops, index + Math.floor((site * shops.length) / count));
    return siteAt(shop, `${merchant.name}, ${streetOf(shop)}`, 1 + SITES_A_COMPANY * index + site);
  });
}

async function seedCompanies(work: Work, town: Town, city_id: number): Promise<number[]> {
  const sectors = await add(
    work,
    'market_sectors',
    Object.entries(SECTORS).map(([name, wording]) => ({ name, wording })),
  );
  const services = await add(work, 'services', SERVICES);
  const bases = await work.db.selectFrom('way_points').select(['id', 'location']).execute();
  const ids: number[] = [];
  for (const [index, merchant] of [...MERCHANTS, WHOLESALER].entries()) {
    const { name, key, sector, delivery_fee } = merchant;
    const sites = sitesOf(merchant, town, index);
    const { contact, address_line_1, postal_code } = nth(sites, 0);
    const company = {
      ...{ name, key, city_id, delivery_fee, contact, address_line_1, postal_code },
      cost_per_mile: 110,
      payment_terms_days: merchant.billed === 'weekly' ? 7 : 14,
      contact_email: `${key.toLowerCase()}@example.com`,
      phone: `+44163296010${index}`,
      market_sector_id: sectors[Object.keys(SECTORS).indexOf(sector)],
      service_id: merchant === WHOLESALER ? services[2] : services[sector === 'Takeaway' ? 0 : 1],
    };
    const [company_id = 0] = await add(work, companies, [company]);
    const attach = (site: Row): Row => ({
      ...site,
      company_id,
      way_point_id: nearestTo(site.location as Point, bases).id,
    });
    await add(work, places, sites.map(attach));
    ids.push(company_id);
  }
  return ids;
}

/** The firm's network and lists, as its office would have typed them in. */
export async function seedFirm(work: Work, town: Town): Promise<void> {
  await add(work, 'countries', [{ name: 'United Kingdom', code: 'GB', ...REGION }]);
  const city = { name: town.name, country: 'GB', location: middleOf(town.addresses), ...REGION };
  const [city_id = 0] = await add(work, cities, [city]);
  await seedAreas(work, town, city_id);
  if (!town.readMap)
    await storeEntries(
      work,
      'listed',
      town.addresses.map((address) => ({ ...address, city_id })),
    );
  const companyIds = await seedCompanies(work, town, city_id);
  await add(work, rateCards, [{ ...BULKY_GOODS, city_id, company_id: companyIds.at(-1) }]);

  const kit = await add(work, 'exceptions', KIT);
  await add(work, 'exception_groups', [
    { name: 'Starter kit', description: 'Issued on the first day.', exception_ids: kit.slice(0, 3) },
    { name: 'Pharmacy rounds', description: 'For carrying prescriptions.', exception_ids: [kit[1], kit[3]] },
  ]);
  await add(work, 'payment_modes', [
    { name: 'On account', kind: 'account' },
    { name: 'Cash on delivery', kind: 'cash' },
  ]);
  for (const [type, reasons] of Object.entries(RESOLUTIONS))
    await add(
      work,
      'order_resolutions',
      reasons.map((reason, index) => ({ reason, type, default: index === 0 })),
    );

  const random = seededRandom(11);
  const regulars = range(1, CUSTOMERS).map((index) => ({
    ...person(100 + index),
    ...pick(town.addresses, random),
    city_id,
    company_id: nth(companyIds, index),
    country: 'GB',
    payment_mode: index % 5 === 0 ? 'cash' : 'account',
  }));
  await add(work, customers, regulars);

  for (const [code, value] of Object.entries(SETTINGS))
    await changeSetting(work, { level: 'global', owner_id: 0 }, code, value);
}
