import type { City } from '../../../../domain/entities/city.ts';
import { minorUnitsPerMajor } from '../../../../domain/money/minorUnits.ts';
import { wallClock } from '../../../../domain/time/localTime.ts';
import type { ShopOrderRow } from '../../../db/tables/shops.ts';
import { raiseTicket } from '../../lifecycle/events/raiseTicket.ts';
import type { Refusal } from '../../platform/refusals/refusal.ts';
import { settingsFor } from '../../platform/settings/settingsFor.ts';
import { describeRefusal, translate } from '../../platform/texts/texts.ts';
import type { Work } from '../../platform/work/work.ts';
import type { Edits } from './shopEdits.ts';
import { TIME_FIELDS } from './shopEdits.ts';
import type { ShopInCity } from './shopRows.ts';

export interface Trouble {
  /** Names its text under `shops.ticket`. */
  what:
    | 'cancelled_late'
    | 'edited_late'
    | 'edited_split'
    | 'not_followed'
    | 'old_pin'
    | 'fulfilled'
    | 'restored';
  edits?: Edits;
  refusal?: Refusal;
}

function shown(name: string, edits: Edits, { time_zone, currency }: City): string {
  if (name === 'items') return edits.items?.map((item) => `${item.quantity} × ${item.name}`).join(', ') ?? '';
  const value = Reflect.get(edits, name);
  if (value === null) return '–';
  if (name === 'cash_due') return `${value / minorUnitsPerMajor(currency)} ${currency}`;
  return name.endsWith('_at') ? wallClock(value, time_zone).replace('T', ' ') : String(value);
}

/** An order has one such ticket open, and each further change is a message on it. */
export async function raiseShopTicket(
  work: Work,
  { shop, city }: ShopInCity,
  row: ShopOrderRow,
  { what, edits = {}, refusal }: Trouble,
): Promise<void> {
  const { language } = await settingsFor(work);
  const order_id = row.order_id as number;
  const subject = translate(language, `shops.ticket.${what}`, { shop: shop.name, number: row.number });
  const isShown = ([name, value]: [string, unknown]): boolean =>
    !['location', 'weight'].includes(name) && (value !== null || !TIME_FIELDS.some((each) => each === name));
  const lines = Object.entries(edits)
    .filter(isShown)
    .map(([name]) => `${translate(language, `shops.fields.${name}`)}: ${shown(name, edits, city)}`);
  const cause = refusal && describeRefusal(refusal, language);
  const causes = cause
    ? Object.keys(cause.errors).length > 0
      ? Object.values(cause.errors)
      : [cause.message]
    : [];
  await raiseTicket(work, 'shop_changed', order_id, { text: subject });
  const ticket = await work.db
    .selectFrom('tickets')
    .select('id')
    .where((each) => each.and({ order_id, kind: 'shop_changed', status: 'open' }))
    .executeTakeFirstOrThrow();
  const text = [subject, ...lines, ...causes].join('\n');
  await work.db
    .insertInto('ticket_messages')
    .values({ ticket_id: ticket.id, actor_name: shop.name, text, occurred_at: work.now })
    .execute();
  work.announce('tickets', ticket.id);
}
