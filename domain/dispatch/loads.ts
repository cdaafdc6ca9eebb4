/** What fills a vehicle: grams, cubic centimetres and parcels. */
export const LOAD_KINDS = ['weight', 'volume', 'parcel_count'] as const;
export type LoadKind = (typeof LOAD_KINDS)[number];
export type Load = Record<LoadKind, number>;

/** Null is no limit. */
export type LoadLimits = Record<LoadKind, number | null>;

export const eachKind = <T>(value: (kind: LoadKind) => T): Record<LoadKind, T> => ({
  weight: value('weight'),
  volume: value('volume'),
  parcel_count: value('parcel_count'),
});

/** The most that is on board at once. An order with no pickup among `stops` is on board from the start. */
export function peakLoad(
  stops: readonly { order_id: number; kind: string }[],
  loads: ReadonlyMap<number, Load>,
): Load {
  return eachKind((kind) => {
    // Backwards from the empty vehicle at the end.
    let [held, peak] = [0, 0];
    for (const stop of stops.toReversed()) {
      held += (stop.kind === 'pickup' ? -1 : 1) * (loads.get(stop.order_id)?.[kind] ?? 0);
      peak = Math.max(peak, held);
    }
    return peak;
  });
}

export const overloadOf = (load: Load, limits: LoadLimits): LoadKind | undefined =>
  LOAD_KINDS.find((kind) => load[kind] > (limits[kind] ?? Number.POSITIVE_INFINITY));
