import { refs } from '../../../../domain/entities/fields.ts';
import type { RateCard } from '../../../../domain/entities/rateCard.ts';
import { rateCard } from '../../../../domain/entities/rateCard.ts';
import type { Row } from '../../../db/expressions.ts';
import type { RecordRules } from '../../platform/records/recordRules.ts';
import { checkReferences } from '../../platform/records/references.ts';
import { invalid } from '../../platform/refusals/refusal.ts';
import { findCompany } from './findCompany.ts';

export const rateCards: RecordRules<RateCard> = {
  entity: rateCard,
  bounds: () => ['company_id', 'service_id'],
  async derive(work, card, before) {
    if (card.company_id && (await findCompany(work, card.company_id)).city_id !== card.city_id)
      throw invalid({ company_id: 'other_city' });
    if (card.zones.some((zone) => !zone.postcodes && !zone.service_area_id))
      throw invalid({ zones: 'empty_zone' });
    if (card.surcharges.some(({ percent, amount }) => !percent && !amount))
      throw invalid({ surcharges: 'empty_surcharge' });
    const areasOf = (of: RateCard | null): Row => ({ zones: of?.zones.map((zone) => zone.service_area_id) });
    await checkReferences(work, { zones: refs('service_areas') }, areasOf(card), areasOf(before));
    const rival = await work.db
      .selectFrom('rate_cards')
      .select('name')
      .where('city_id', '=', card.city_id)
      .where('company_id', 'is not distinct from', card.company_id ?? null)
      .where('service_id', 'is not distinct from', card.service_id ?? null)
      .where('id', '<>', before?.id ?? 0)
      .executeTakeFirst();
    if (rival) throw invalid({ service_id: ['has_rate_card', rival] });
    return {};
  },
};
