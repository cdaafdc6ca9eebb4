// A row as a shop's sale: whether it is to be booked, with which items, and with what cash.
import type { Cells } from '../../../../../domain/booking/import.ts';
import { isPaidOnDelivery, readSale, type SaleLine } from '../../../../../domain/booking/sales.ts';
import { readNumber } from '../../../platform/tables/numbers.ts';
import { checkCurrency, moneyOf } from './load.ts';
import { readAmount } from './numbers.ts';
import { type Fields, type Row, refuse } from './Row.ts';
import type { Conventions } from './sheet.ts';

export const YES = /^(true|yes|y|x|ja|j|oui|s[ií]|sì|sim|wahr|vrai|✓|✔)$/i;
export const NO = /^(false|no|n|nein|non|n[ãa]o|nee|falsch|faux)$/i;
const PAID =
  /(?<!\p{L})(?<!(not|be|nicht|non|no|niet) )((pre-?)?paid|bezahlt|pagad[oa]|payée?|pagat[oa]|betaald)(?!\p{L})/iu;
const OWING =
  /^(unpaid|not paid|pending|due|owing|offen|unbezahlt|impayée?|non payée?|pendiente|da pagare|a pagar|pendente|open)$/i;
/** Without a word of payment beside it, this says only that the delivery is still to come. */
const WAITING = /^(pending|wartend|en attente|en espera|in sospeso|aguardando)$/i;

type Item = SaleLine & { name: string; price?: number };

/** Plain names, or WooCommerce's `name:Tea|quantity:2|total:8.00`. */
function itemsIn(row: Row, line: Cells, { mark, minorUnits }: Conventions): Item[] {
  const names = line.item_name?.split(/\n|;(?=(?:id|name):)/) ?? [];
  const [quantities, prices] = [line.item_quantity?.split('\n'), line.item_price?.split('\n')];
  return names.flatMap((text, at) => {
    const packed = (key: string): string | undefined => new RegExp(`(?:^|\\|)${key}:([^|]*)`).exec(text)?.[1];
    const name = (packed('name') ?? text).trim();
    if (!name) return [];
    const ordered =
      row.read(
        'item_quantity',
        (each) => readNumber(each, mark),
        packed('quantity') ?? quantities?.[at] ?? '',
      ) ?? 1;
    if (ordered < 0) row.faults.item_quantity ??= ['min_value', { limit: 0 }];
    return {
      name,
      ordered,
      fulfilled: /^(fulfilled|restocked|not.eligible|removed)$/i.test(line.item_status ?? '') ? ordered : 0,
      ships: !NO.test(line.item_ships ?? ''),
      price: row.read(
        'item_price',
        (each) => Math.round(readAmount(each, mark) * minorUnits),
        prices?.[at] ?? '',
      ),
    };
  });
}

/** The cash column may hold an amount, or only say whether there is any. */
function cashCellOf(row: Row, conventions: Conventions): number | 'total' | undefined {
  const text = row.text('cash_due') ?? '';
  if (NO.test(text) || (PAID.test(text) && !/\d/.test(text))) return 0;
  return YES.test(text) || (isPaidOnDelivery(text) && !/\d/.test(text))
    ? 'total'
    : moneyOf(row, 'cash_due', conventions);
}

/** A column headed "Paid?" has yes or no, and one for the method may say "cash, paid". */
function paymentStatusOf({ payment_status: text, payment_method = '' }: Cells): string | undefined {
  if (text) return YES.test(text) ? 'paid' : NO.test(text) ? 'unpaid' : text;
  return PAID.test(payment_method) && !/deliver/i.test(payment_method) ? 'paid' : undefined;
}

/** Undefined, with the row marked as skipped, if it is not to be booked. */
export function saleOf(row: Row, conventions: Conventions): Fields | undefined {
  const { payment_method = '', shipping_method = '' } = row.cells;
  const status = /[1-9]/.test(row.cells.shipped_at ?? '') ? 'shipped' : row.cells.status;
  const payment_status = paymentStatusOf(row.cells);
  const cash = cashCellOf(row, conventions);
  // A typed sheet may say only that it is not paid, and leave it unsaid whether the driver collects.
  const isOwing =
    cash === undefined &&
    (OWING.test(payment_method) ||
      (!conventions.layout.has('payment_method') && OWING.test(payment_status ?? '')));
  const methods = [...payment_method.split('\n'), payment_status, cash || isOwing ? 'cod' : undefined];
  const isCash = methods.some(isPaidOnDelivery);
  const amount = (field: 'total' | 'outstanding' | 'refunded'): number | undefined =>
    isCash && typeof cash !== 'number' ? moneyOf(row, field, conventions) : undefined;
  const [total, outstanding] = [amount('total'), amount('outstanding')];
  const lines = row.lines.flatMap((line) => itemsIn(row, line, conventions));
  const [shipping_method_title, ...others] = shipping_method.split('\n');
  const sale = readSale({
    status: !payment_method && WAITING.test(status ?? '') ? undefined : status,
    financial_status: cash === 0 && OWING.test(payment_status ?? '') ? undefined : payment_status,
    payment_methods: methods,
    total: total && total - Math.abs(amount('refunded') ?? 0),
    outstanding,
    shipping_method_title,
    shipping_method_id: others[0],
    checkout_method: others[1],
    cancelled: row.text('cancelled_at') !== undefined,
    lines,
  });
  if (sale.skip) {
    row.skip = sale.skip;
    return undefined;
  }

  row.read(
    'task_type',
    (text) => /^(pick ?-?up|collection|p|true|y|yes|1)$/i.test(text) && refuse('pickup_only'),
  );
  const cash_due = typeof cash === 'number' ? cash : sale.cash_due || undefined;
  const source = typeof cash === 'number' ? 'cash_due' : outstanding === undefined ? 'total' : 'outstanding';
  if (cash_due) checkCurrency(row, source, conventions);
  if (cash_due && isOwing) row.doubts[source] ??= 'cash_if_unpaid';
  else if (cash_due && source === 'total') row.guesses.cash_due = 'cash_from_total';
  if (cash_due === undefined && sale.cash_due === null) row.doubts.cash_due = 'cash_unknown';
  const left = lines
    .filter(({ ordered, fulfilled, ships }) => ordered > 0 && (fulfilled || !ships))
    .map(({ name }) => name);
  if (left.length > 0) row.guesses.item_name = ['items_left_out', { names: left.join(', ').slice(0, 200) }];
  const items = sale.lines.map(({ name, quantity, price }) => ({
    name,
    quantity,
    ...(price !== undefined && { final_price: price, total_price: Math.round(price * quantity) }),
  }));
  return { cash_due, items: items.length > 0 ? items : undefined };
}
