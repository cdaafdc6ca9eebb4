import { useTranslate } from 'react-admin';
import type { DriverChoiceReason } from '../../../domain/dispatch/reasons.ts';
import { useFormat } from '../../../src/ui/format.ts';
import { joined } from '../wordsOf.ts';

/** Words for why a driver was offered or given an order. */
export function useWhyChosen(why: DriverChoiceReason | 'accepted' | 'claimed' | undefined): string {
  const translate = useTranslate();
  const format = useFormat();
  if (!why) return '';
  if (typeof why === 'string') return translate(`why.${why}`);
  return joined([
    translate(`why.${why.strategy}`, { count: why.eligible_count }),
    why.metres_away !== null && translate('assign.away', { distance: format.distance(why.metres_away) }),
    why.is_finishing && translate('why.is_finishing'),
    why.bundled_with?.length && translate('orders.log.booked_with', { number: why.bundled_with.join(', ') }),
  ]);
}
