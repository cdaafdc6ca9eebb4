import type { BasketItem } from './input.ts';
import { weightOf } from './input.ts';

// How an order's weight and basket are shared out when some of its parcels go to another.

interface Weighed {
  weight: number | null;
}

/** What `taken` weigh of `total`. Parcels with no weight of their own share what the others leave. */
export function weightShare(total: number, all: readonly Weighed[], taken: readonly Weighed[]): number {
  const unweighed = all.filter(({ weight }) => weight === null).length;
  const usual = unweighed > 0 ? Math.max(0, total - weightOf(all)) / unweighed : 0;
  const sumOf = (parcels: readonly Weighed[]): number =>
    parcels.reduce((sum, { weight }) => sum + (weight ?? usual), 0);
  return Math.round(total * (sumOf(all) > 0 ? sumOf(taken) / sumOf(all) : taken.length / all.length));
}

/** How much of each line goes with `taken` of `all` parcels, when nobody says. Whole things stay whole. */
export const quantityShares = (
  items: readonly Pick<BasketItem, 'quantity'>[],
  taken: number,
  all: number,
): number[] =>
  items.map(({ quantity }) => {
    const share = (quantity * taken) / all;
    return Number.isInteger(quantity) ? Math.floor(share) : Math.floor(share * 1000) / 1000;
  });

/** `quantities` says how much of each line moves. A line's total is divided with it. */
export function divideBasket(
  items: readonly BasketItem[],
  quantities: readonly number[],
): Record<'kept' | 'moved', BasketItem[]> {
  const pairs = items.map((item, index) => {
    const { total_price: total } = item;
    const quantity = quantities[index] ?? 0;
    const part = Math.round(((total ?? 0) * quantity) / item.quantity);
    const having = (quantity: number, total_price: number): BasketItem => ({
      ...item,
      quantity,
      ...(typeof total === 'number' && { total_price }),
    });
    return {
      kept: having(Number((item.quantity - quantity).toFixed(9)), (total ?? 0) - part),
      moved: having(quantity, part),
    };
  });
  const side = (name: 'kept' | 'moved'): BasketItem[] =>
    pairs.map((pair) => pair[name]).filter(({ quantity }) => quantity > 0);
  return { kept: side('kept'), moved: side('moved') };
}
