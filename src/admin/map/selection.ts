import { useMemo, useState } from 'react';

/** What the list, the lanes, the map and the drawer all point at. */
export interface Selection {
  orderIds: ReadonlySet<number>;
  /** The order chosen last, which each view brings into sight. */
  leadId?: number;
  /** The stop that was clicked, which the keyboard can then move. */
  jobId?: number;
  driverId?: number;
}

export const NOTHING: Selection = { orderIds: new Set() };

export const selectOrders = (ids: readonly number[]): Selection => ({
  orderIds: new Set(ids),
  leadId: ids[0],
});

export const selectDriver = (driverId: number): Selection => ({ ...NOTHING, driverId });

export interface Modifiers {
  shiftKey: boolean;
  ctrlKey: boolean;
  metaKey: boolean;
}

/** As in a file manager: Ctrl adds or removes one, and Shift adds all of `list` since the last. */
export function clickOrder(
  before: Selection,
  id: number,
  keys: Modifiers,
  list: readonly number[] = [],
): Selection {
  if (!keys.shiftKey && !keys.ctrlKey && !keys.metaKey) return selectOrders([id]);
  const orderIds = new Set(before.orderIds);
  const [from, to] = [list.indexOf(before.leadId ?? id), list.indexOf(id)];
  if (keys.shiftKey && from >= 0 && to >= 0)
    for (const each of list.slice(Math.min(from, to), Math.max(from, to) + 1)) orderIds.add(each);
  else if (!orderIds.delete(id)) orderIds.add(id);
  return { orderIds, leadId: orderIds.has(id) ? id : undefined };
}

export interface Selecting {
  selection: Selection;
  select: (next: Selection | ((before: Selection) => Selection)) => void;
}

export function useSelection(): Selecting {
  const [selection, select] = useState(NOTHING);
  return useMemo(() => ({ selection, select }), [selection]);
}
