import type { Brand } from '../../../../domain/firm/brand.ts';
import { settingsFor } from '../../platform/settings/settingsFor.ts';
import type { Reading } from '../../platform/work/work.ts';

export async function brandOf(reading: Pick<Reading, 'db'>): Promise<Brand> {
  const { brand_name, firm_name, brand_colour } = await settingsFor(reading);
  const logo = await reading.db
    .selectFrom('firm_logos')
    .select('id')
    .where('in_use', '=', true)
    .executeTakeFirst();
  return {
    name: brand_name ?? firm_name ?? 'Waybill',
    colour: brand_colour,
    logo_url: logo ? `/api/v2/brand/logo?v=${logo.id}` : null,
  };
}
