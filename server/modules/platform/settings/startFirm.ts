import * as z from 'zod';
import { marketSector } from '../../../../domain/entities/marketSector.ts';
import { orderResolution } from '../../../../domain/entities/orderResolution.ts';
import { FIRM } from '../../../../domain/settings/definition.ts';
import { generalSettings } from '../../../../domain/settings/general.ts';
import { createRecord } from '../records/saveRecord.ts';
import { translate } from '../texts/texts.ts';
import type { Work } from '../work/work.ts';
import { changeSettings } from './changeSettings.ts';

export const firmInput = z.object({
  language: generalSettings.language.field,
  currency: generalSettings.currency.field,
  distance_unit: generalSettings.fe_distance_unit.field,
});
export type NewFirm = z.output<typeof firmInput>;

const SECTORS = { restaurant: 'food', pharmacy: 'pharmacy-informal' };
const FAILURES = ['nobody_home', 'no_address', 'refused'];

/** Gives a new firm its units, and in its own language the few records that its first day would ask for. */
export async function startFirm(work: Work, { language, currency, distance_unit }: NewFirm): Promise<void> {
  const units = { fe_distance_unit: distance_unit, rate_distance_unit: distance_unit };
  await changeSettings(work, FIRM, { language, currency, ...units });
  const named = (name: string): string => translate(language, `home.starter.${name}`);
  for (const [name, wording] of Object.entries(SECTORS))
    await createRecord(work, { entity: marketSector }, { name: named(name), wording });
  for (const name of FAILURES)
    await createRecord(work, { entity: orderResolution }, { reason: named(name), type: 'fail' });
}
