import { isDeepStrictEqual } from 'node:util';
import * as z from 'zod';
import { type City, city } from '../../../../domain/entities/city.ts';
import { line } from '../../../../domain/entities/fields.ts';
import { marketSector } from '../../../../domain/entities/marketSector.ts';
import { orderResolution } from '../../../../domain/entities/orderResolution.ts';
import { FIRM } from '../../../../domain/settings/definition.ts';
import { generalSettings } from '../../../../domain/settings/general.ts';
import type { Language } from '../../../../domain/text/languages.ts';
import { lockNamed } from '../../../db/lockNamed.ts';
import { countInUse } from '../../firm/network/counters.ts';
import { cities } from '../../firm/network/rules.ts';
import { dropMaps } from '../../geo/maps/mapRows.ts';
import { lockRecord } from '../../platform/records/readRecords.ts';
import { createRecord, updateRecord } from '../../platform/records/saveRecord.ts';
import { conflict } from '../../platform/refusals/refusal.ts';
import { changeSettings } from '../../platform/settings/changeSettings.ts';
import { translate } from '../../platform/texts/texts.ts';
import type { Work } from '../../platform/work/work.ts';

/** The firm, and its first city. */
export const firmInput = z.object({
  firm_name: line(),
  language: generalSettings.language.field,
  distance_unit: generalSettings.fe_distance_unit.field,
  ...city.writable,
});

const SECTORS = { restaurant: 'food', pharmacy: 'pharmacy-informal' };
const FAILURES = ['nobody_home', 'no_address', 'refused'];

/** The few records that a first day would ask for. */
async function addStarters(work: Work, language: Language): Promise<void> {
  const named = (name: string): string => translate(language, `home.starter.${name}`);
  if ((await countInUse(work, 'market_sectors', {})) === 0)
    for (const [name, wording] of Object.entries(SECTORS))
      await createRecord(work, { entity: marketSector }, { name: named(name), wording });
  if ((await countInUse(work, 'order_resolutions', { type: 'fail' })) === 0)
    for (const name of FAILURES)
      await createRecord(work, { entity: orderResolution }, { reason: named(name), type: 'fail' });
}

/** Units must not change under prices, so a town is put right only while it is the one city, and nothing has a price. */
async function isTooLate(work: Work, replaces: number | undefined): Promise<boolean> {
  const count = (table: string): Promise<number> => countInUse({ ...work, actor: null }, table, {});
  if (!replaces) return (await count('cities')) > 0;
  return (await count('cities')) > 1 || (await count('companies')) + (await count('rate_cards')) > 0;
}

/** `replaces` is the city that an earlier try made, for the wrong town. */
export async function foundFirm(
  work: Work,
  { firm_name, language, distance_unit, ...town }: z.output<typeof firmInput>,
  replaces?: number,
): Promise<City> {
  await lockNamed(work.db, 'set up');
  if (await isTooLate(work, replaces)) throw conflict('already_set_up');
  const units = { fe_distance_unit: distance_unit, rate_distance_unit: distance_unit };
  await changeSettings(work, FIRM, { firm_name, language, currency: town.currency, ...units });
  await addStarters(work, language);
  if (!replaces) return createRecord(work, cities, town);
  const before = await lockRecord<City>(work, city, replaces);
  if (!isDeepStrictEqual(before.location, town.location)) await dropMaps(work, replaces, { all: true });
  return updateRecord(work, cities, replaces, town);
}
