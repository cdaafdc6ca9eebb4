import type { ShopSale } from '../../../../../domain/booking/shopSales.ts';
import type { City } from '../../../../../domain/entities/city.ts';
import { addMinutes, instantAt } from '../../../../../domain/time/instants.ts';
import { localDay } from '../../../../../domain/time/localTime.ts';
import type { ShopRow } from '../../../../db/tables/shops.ts';
import type { FieldFault } from '../../../platform/refusals/refusal.ts';
import { BadCell } from '../../../platform/tables/BadCell.ts';
import { plain } from '../../../platform/tables/header.ts';
import type { When } from '../../import/read/dates.ts';
import { readWhen } from '../../import/read/dates.ts';

type Attribute = ShopSale['attributes'][number];
type Times = Record<'day' | 'window_start_at' | 'window_end_at', string | null>;

/** What the usual date pickers write. Those that leave no doubt about the day come first. */
const DATE_NAMES = [
  ...['jckwds_date_ymd', '_orddd_lite_timestamp', '_orddd_timestamp', 'lpac_dps_delivery_date'],
  ...['Delivery Date', 'Delivery Day', 'Lieferdatum', 'Fecha de entrega', 'Date de livraison'],
  ...['Data di consegna', 'Data de entrega', 'Bezorgdatum'],
];
const SLOT_NAMES = [
  ...['jckwds_timeslot', '_orddd_time_slot', 'lpac_dps_delivery_time'],
  ...['Delivery Time', 'Time Slot', 'Delivery Slot', 'Delivery Time Slot', 'Delivery Window', 'Lieferzeit'],
  ...['Hora de entrega', 'Heure de livraison', 'Orario di consegna', 'Horário de entrega', 'Bezorgtijd'],
];
/** A picker's own words for no choice. */
const NO_CHOICE = /^(asap|as soon as possible\.?|select|choose|n\/?a|-+)$/i;

/** Whatever its letter case, dashes and underscores. */
export const attributeIn = ({ attributes }: ShopSale, names: readonly string[]): Attribute | undefined =>
  names.flatMap((name) => attributes.filter((each) => plain(each.name) === plain(name)))[0];

/** Tyche's timestamp is the day's midnight, in UTC or in the shop's own zone. */
function dayOfTimestamp(seconds: number, zone: string): string {
  const instant = instantAt(seconds * 1000);
  return seconds % 86_400 === 0 ? instant.slice(0, 10) : localDay(addMinutes(instant, 120), zone);
}

interface ReadTimes {
  fields: Times;
  faults: Record<string, FieldFault>;
  /** Those that were read here. */
  used: (Attribute | undefined)[];
  /** Words whose hours we chose, which the driver should see too. */
  guessed?: Attribute;
}

/** The day and slot that the buyer chose. A slot with no day is on the day of the order. */
export function readTimes(shop: ShopRow, { country, time_zone }: City, sale: ShopSale): ReadTimes {
  const dateWords = attributeIn(sale, shop.date_field ? [shop.date_field] : DATE_NAMES);
  const slotWords = attributeIn(sale, shop.slot_field ? [shop.slot_field] : SLOT_NAMES);
  const [typed, slot] = [dateWords, slotWords].map((each) =>
    each && !NO_CHOICE.test(each.value) ? each.value : undefined,
  );
  const date = typed && /^\d{10}$/.test(typed) ? dayOfTimestamp(Number(typed), time_zone) : typed;
  const placedOn = localDay(sale.placed_at ?? sale.said_at ?? instantAt(0), time_zone);
  const setting = { country, time_zone, date_order: shop.date_order ?? undefined, day: placedOn };

  function attempt(given: Parameters<typeof readWhen>[0]): When | undefined {
    try {
      return readWhen(given, setting);
    } catch (error) {
      if (!(error instanceof BadCell)) throw error;
    }
  }
  const when = attempt({ date, slot });
  const { day = null, window_start_at = null, window_end_at = null } = when ?? attempt({ date }) ?? {};
  const faults: ReadTimes['faults'] = {};
  if (!when && attempt({ date })) faults.window_start_at = ['shop_slot', { text: slot?.slice(0, 40) ?? '' }];
  else if (!when) faults.day = ['shop_date', { text: typed?.slice(0, 40) ?? '' }];
  return {
    fields: { day, window_start_at, window_end_at },
    faults,
    used: [dateWords, slotWords],
    guessed: when?.certainty && slotWords,
  };
}
