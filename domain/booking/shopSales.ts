import type { Point } from '../geo/points.ts';
import type { Instant } from '../time/instants.ts';
import { namesOtherCarrier, type SaleLine } from './sales.ts';
import type { ShopKind } from './shops.ts';

/** What is kept of a shop's order: all that a delivery needs, in the shop's own words, and no more. */
export interface ShopSale {
  number: string;
  /** When the shop last changed it, by its own clock. */
  said_at: Instant | null;
  placed_at: Instant | null;
  status: string | null;
  financial_status: string | null;
  cancelled: boolean;
  test: boolean;
  currency: string | null;
  payment_methods: string[];
  /** What is still to pay, in whole pounds or euros. */
  owing: number | null;
  shipping: { id: string | null; title: string | null }[];
  first_name: string | null;
  last_name: string | null;
  company: string | null;
  email: string | null;
  phone: string | null;
  address_line_1: string | null;
  address_line_2: string | null;
  town: string | null;
  postal_code: string | null;
  country: string | null;
  location: Point | null;
  note: string | null;
  /** What the checkout's plug-ins wrote, such as a delivery date. `shown` ones are meant for people. */
  attributes: { name: string; value: string; shown: boolean }[];
  lines: ShopLine[];
  /** Of what is still to ship. */
  grams: number | null;
}

export interface ShopLine extends SaleLine {
  name: string;
  /** Of one, in whole pounds or euros. */
  price: number | null;
}

/** One word from a shop about one order. A deletion has no more than its id. */
export interface Notice {
  remote_id: string;
  how: 'created' | 'updated' | 'restored' | 'deleted' | 'polled';
  sale: ShopSale | null;
}

export interface Known {
  sale: ShopSale | null;
  said_at: Instant | null;
  /** When we heard that it was deleted. The shop does not say when it was. */
  trashed_at: Instant | null;
}

type Heard = Notice & { heard_at: Instant };

function isStale(kind: ShopKind, known: Known, how: Notice['how'], sale: ShopSale): boolean {
  // Shopify cannot undo a cancel.
  if (kind === 'shopify' && known.sale?.cancelled && !sale.cancelled) return true;
  if (!known.said_at || !sale.said_at) return false;
  if (sale.said_at !== known.said_at) return sale.said_at < known.said_at;
  // Times are whole seconds, so an equal one may be news. But not if it brings back what was forgotten or called off.
  const isOff = ['cancelled', 'refunded', 'trash'].includes(known.sale?.status ?? '');
  return !known.sale || (how === 'created' && (kind === 'shopify' || isOff));
}

/** A body that was on its way when the order was trashed must not bring it back. */
function showsRestored({ said_at, trashed_at }: Known, { how, sale, heard_at }: Heard): boolean {
  if (!trashed_at || how === 'restored') return true;
  if (how === 'polled') return heard_at >= trashed_at;
  const changedAt = sale?.said_at ?? '';
  return how === 'updated' && said_at !== null && changedAt > said_at && changedAt > trashed_at;
}

/** What is known of an order after one more notice. Notices come late, twice and in any order. */
export function afterNotice(kind: ShopKind, known: Known, notice: Heard): Known {
  const { how, sale, heard_at } = notice;
  if (!sale) return { ...known, trashed_at: known.trashed_at ?? heard_at };
  if (isStale(kind, known, how, sale)) return known;
  const trashed_at = showsRestored(known, notice) ? null : known.trashed_at;
  return { sale, said_at: sale.said_at ?? known.said_at, trashed_at };
}

const squashed = (text: string | null): string => (text ?? '').toLowerCase().replace(/[\s_-]+/g, ' ');

const goesWithOthers = (shipping: ShopSale['shipping']): boolean =>
  shipping.length > 0 && shipping.every(({ id, title }) => [id, title].some(namesOtherCarrier));

/** With no `methods` named, it is ours unless the buyer chose another carrier. */
export const isOurMethod = (methods: readonly string[], { shipping }: ShopSale): boolean =>
  methods.length === 0
    ? !goesWithOthers(shipping)
    : shipping.some(({ id, title }) =>
        methods.some((word) => squashed(title).includes(squashed(word)) || squashed(id) === squashed(word)),
      );

const BRITISH_POSTCODE = /^([A-Z]{1,2})(\d[A-Z\d]?)(\d[A-Z]{2})$/;
const bare = (text: string): string => text.toUpperCase().replace(/[^A-Z\d]/g, '');

/** A British start is a whole area, district or sector, so NP2 does not take in NP20. */
export function isOurPostcode(starts: readonly string[], postcode: string): boolean {
  const [, area = '', district = '', inward] = BRITISH_POSTCODE.exec(bare(postcode)) ?? [];
  return starts.some((start) => {
    if (!inward) return bare(postcode).startsWith(bare(start));
    const [outward = '', rest = ''] = start.split(/\s+/).map(bare);
    if (outward === area + district) return inward.startsWith(rest);
    return [area, area + district.replace(/[A-Z]$/, ''), bare(postcode)].includes(outward) && !rest;
  });
}
