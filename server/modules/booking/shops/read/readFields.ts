import type { Sale } from '../../../../../domain/booking/sales.ts';
import { readSale } from '../../../../../domain/booking/sales.ts';
import type { ShopLine, ShopSale } from '../../../../../domain/booking/shopSales.ts';
import { isOurMethod, isOurPostcode } from '../../../../../domain/booking/shopSales.ts';
import type { ShopOrder, SkipReason } from '../../../../../domain/booking/shops.ts';
import type { City } from '../../../../../domain/entities/city.ts';
import * as field from '../../../../../domain/entities/fields.ts';
import { metresBetween } from '../../../../../domain/geo/points.ts';
import { minorUnitsPerMajor } from '../../../../../domain/money/minorUnits.ts';
import type { OrderInput } from '../../../../../domain/orders/input.ts';
import { readPhone } from '../../../../../domain/text/phones.ts';
import type { ShopOrderRow, ShopRow } from '../../../../db/tables/shops.ts';
import type { FieldFault } from '../../../platform/refusals/refusal.ts';
import { plain } from '../../../platform/tables/header.ts';
import { usualPostcode } from '../../import/read/addresses.ts';
import { attributeIn, readTimes } from './readTimes.ts';

/** An order's fields, not yet checked, and what could not be read of them. */
export interface ReadFields {
  fields: NonNullable<ShopOrder['fields']> & Pick<OrderInput, 'location' | 'items' | 'weight'>;
  faults: Record<string, FieldFault>;
}

function termsOf(sale: ShopSale, scale: number): Sale<ShopLine> {
  // Of several shipping lines, one that is delivered is enough.
  const isDelivered = ({ id, title }: ShopSale['shipping'][number]): boolean =>
    !readSale({ shipping_method_id: id, shipping_method_title: title, lines: [] }).skip;
  const method = sale.shipping.find(isDelivered) ?? sale.shipping[0];
  return {
    ...sale,
    outstanding: sale.owing === null ? null : Math.round(sale.owing * scale),
    shipping_method_id: method?.id,
    shipping_method_title: method?.title,
    checkout_method: attributeIn(sale, ['Checkout-Method'])?.value,
  };
}

/** The sale as it would be had nothing of it been fulfilled. */
export const unfulfilled = (sale: ShopSale): ShopSale => ({
  ...sale,
  status: readSale({ status: sale.status, lines: [] }).skip === 'fulfilled' ? null : sale.status,
  lines: sale.lines.map((line) => ({ ...line, remaining: null })),
});

/** Why it is not ours to deliver as it stands, if it is not. */
export function whyNotOurs(shop: ShopRow, sale: ShopSale): SkipReason | null {
  const { skip } = readSale(termsOf(sale, 1));
  if (skip) return skip;
  if (!isOurMethod(shop.methods, sale)) return 'other_method';
  const isElsewhere =
    shop.postcodes.length > 0 && sale.postal_code && !isOurPostcode(shop.postcodes, sale.postal_code);
  return isElsewhere ? 'other_area' : null;
}

/** Whatever speaks against booking it, which is for `whyNotOurs` to say. */
function goodsOf(
  sale: ShopSale,
  { currency }: City,
): { fields: Pick<ReadFields['fields'], 'items' | 'cash_due' | 'weight'> } & Pick<ReadFields, 'faults'> {
  const scale = minorUnitsPerMajor(currency);
  const { payment_methods, outstanding, financial_status, lines } = termsOf(sale, scale);
  const basket = readSale({ lines });
  const money = readSale({ payment_methods, outstanding, financial_status, lines: [] });
  const cash = money.skip ? 0 : money.cash_due;
  const isForeign = sale.currency !== null && sale.currency.toUpperCase() !== currency;
  const items = (basket.skip ? [] : basket.lines).map(({ name, quantity, price }) => ({
    name: [...name].slice(0, 120).join(''),
    quantity,
    ...(price !== null &&
      price >= 0 &&
      !isForeign && {
        final_price: Math.round(price * scale),
        total_price: Math.round(price * scale * quantity),
      }),
  }));
  const fault: FieldFault | undefined =
    cash === null
      ? 'shop_cash_unknown'
      : cash > 0 && isForeign
        ? ['shop_other_currency', { amount: `${sale.owing} ${sale.currency}`, currency }]
        : undefined;
  return {
    fields: { items, cash_due: fault ? null : cash, weight: Math.round(sale.grams ?? 0) || null },
    faults: fault ? { cash_due: fault } : {},
  };
}

export function contactsOf(
  { email, phone, country }: ShopSale,
  city: Pick<City, 'country'>,
): Pick<ShopOrderRow, 'email' | 'phone'> {
  return {
    email: field.email().safeParse(email).data ?? null,
    phone: phone && (readPhone(phone, country ?? city.country) ?? readPhone(phone, city.country)),
  };
}

/** Further than this from the city's centre, a person decides. */
const FAR_METRES = 150_000;

const isAbroad = ({ country }: ShopSale, city: City): boolean =>
  Boolean(country) && country?.toUpperCase() !== city.country;

/** The town, unless it is the city itself, and the country of an address abroad. */
function whereElse(sale: ShopSale, city: City): (string | null)[] {
  const isOwnTown = plain(city.name).includes(plain(sale.town ?? '')) && !isAbroad(sale, city);
  return [isOwnTown ? null : sale.town, isAbroad(sale, city) ? sale.country : null];
}

/** A shop may post to the whole world. A rule that names the postcode says that it is ours all the same. */
function isFarAway({ postcodes }: ShopRow, sale: ShopSale, city: City): boolean {
  if (sale.postal_code && postcodes.length > 0) return false;
  return sale.location ? metresBetween(sale.location, city.location) > FAR_METRES : isAbroad(sale, city);
}

export function readFields(shop: ShopRow, city: City, sale: ShopSale): ReadFields {
  const contacts = contactsOf(sale, city);
  const goods = goodsOf(sale, city);
  const times = readTimes(shop, city, sale);
  const used = [...times.used, attributeIn(sale, ['Checkout-Method'])];
  const remarks = sale.attributes.filter(
    (each) => each === times.guessed || (each.shown && !used.includes(each)),
  );
  // A number that cannot be dialled as it stands may still mean something to a driver.
  const note = [
    sale.note,
    ...remarks.map(({ name, value }) => `${name}: ${value}`),
    ...(['phone', 'email'] as const).map((name) => !contacts[name] && sale[name]),
  ];
  const needsPostcode = shop.postcodes.length > 0 && !sale.postal_code;
  return {
    fields: {
      first_name: sale.first_name,
      last_name: sale.last_name,
      ...contacts,
      address_line_1: sale.address_line_1,
      address_line_2:
        [sale.company, sale.address_line_2, ...whereElse(sale, city)].filter(Boolean).join(', ') || null,
      postal_code: sale.postal_code && usualPostcode(sale.postal_code, sale.country ?? city.country),
      location: sale.location,
      note: note.filter(Boolean).join('\n') || null,
      ...goods.fields,
      ...times.fields,
    },
    faults: {
      ...goods.faults,
      ...times.faults,
      ...(needsPostcode && { postal_code: 'required' }),
      ...(isFarAway(shop, sale, city) && { address_line_1: 'shop_far_away' }),
    },
  };
}
