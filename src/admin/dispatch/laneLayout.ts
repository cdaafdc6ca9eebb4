import type { LaneStop } from '../../../domain/dispatch/board.ts';

export interface Axis {
  /** In milliseconds, at the left edge. */
  now: number;
  pixelsAMinute: number;
  width: number;
}

export interface Chip {
  stop: LaneStop;
  left: number;
  width: number;
}

const WIDTHS = { pickup: 20, delivery: 104, return: 104 };
const GAP = 2;
const INSET = 6;

export const pixelOf = ({ now, pixelsAMinute }: Axis, time: number): number =>
  INSET + Math.round(((time - now) / 60_000) * pixelsAMinute);

/** Each stop begins at its ETA, or just after the one before where they would overlap. One past the axis waits at its end. */
export function chipsOf(stops: readonly LaneStop[], axis: Axis): Chip[] {
  let free = INSET;
  return stops.map((stop) => {
    const wanted = stop.eta_at ? Math.min(pixelOf(axis, Date.parse(stop.eta_at)), axis.width) : 0;
    const chip = { stop, left: Math.max(free, wanted), width: WIDTHS[stop.kind] };
    free = chip.left + chip.width + GAP;
    return chip;
  });
}

/** Round times along the axis, far enough apart for their labels. */
export function ticksOf(axis: Axis): number[] {
  const step = ([5, 10, 15, 30].find((minutes) => minutes * axis.pixelsAMinute >= 90) ?? 60) * 60_000;
  const ticks = [];
  for (let time = Math.ceil(axis.now / step) * step; pixelOf(axis, time) < axis.width; time += step)
    ticks.push(time);
  return ticks;
}
