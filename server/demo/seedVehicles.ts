import type { TransportType } from '../../domain/geo/travel.ts';
import { addDays, localDay } from '../../domain/time/localTime.ts';
import type { Row } from '../db/expressions.ts';
import { documents } from '../modules/firm/vehicles/documents.ts';
import { vehicles } from '../modules/firm/vehicles/rules.ts';
import { createRecord } from '../modules/platform/records/saveRecord.ts';
import type { Work } from '../modules/platform/work/work.ts';
import { REGION } from './seedFirm.ts';

const VAN = { capacity: 800_000, volume_capacity: 6_000_000, fixed_cost: 3500, cost_per_km: 18 };
const CAR = { capacity: 150_000, volume_capacity: 500_000, fixed_cost: 1800, cost_per_km: 11 };

/** The days that each kind of document has left. */
type Papers = Partial<Record<'insurance' | 'inspection' | 'licence', number>>;

async function addPapers(work: Work, holder: Row, papers: Papers): Promise<void> {
  const today = localDay(work.now, REGION.time_zone);
  for (const [kind, days] of Object.entries(papers))
    await createRecord(work, documents, { ...holder, kind, expires_on: addDays(today, days) });
}

async function addVehicle(work: Work, fields: Row, papers: Papers): Promise<void> {
  await addPapers(work, { vehicle_id: (await createRecord(work, vehicles, fields)).id }, papers);
}

/** For a driver of a van or a car. Their documents last, so that a demo that is kept goes on dispatching. */
export async function giveVehicle(
  work: Work,
  user_id: number,
  transport_type: TransportType,
  costs: Row = {},
): Promise<void> {
  if (transport_type !== 'van' && transport_type !== 'car') return;
  const fields = {
    ...(transport_type === 'van' ? VAN : CAR),
    ...costs,
    plate: `DEMO ${100 + user_id}`,
    transport_type,
    user_id,
  };
  await addVehicle(work, fields, { insurance: 330 + user_id, inspection: 300 + user_id });
  await addPapers(work, { user_id }, { licence: 2000 });
}

/** Nobody drives these, so they can show what trouble looks like. */
export async function seedSpareVans(work: Work): Promise<void> {
  await addVehicle(work, { ...VAN, plate: 'DEMO 1', name: 'Spare van' }, { insurance: 200, inspection: 12 });
  await addVehicle(
    work,
    { ...VAN, plate: 'DEMO 2', name: 'Old van', off_road: true, off_road_reason: 'Waiting for a new clutch' },
    { insurance: 90, inspection: -5 },
  );
}
