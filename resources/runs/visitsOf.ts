import type { ReportedStop } from '../../domain/dispatch/runs.ts';

export interface RunVisit {
  stop: ReportedStop;
  /** All the stops that are made in this one visit. */
  stops: ReportedStop[];
  /** Of a drop-off, as on its label. */
  number?: number;
}

/** Loading a round at one door is one line, however many orders it has. */
export function visitsOf(stops: readonly ReportedStop[]): RunVisit[] {
  const visits: RunVisit[] = [];
  let drops = 0;
  for (const stop of stops) {
    const last = visits.at(-1);
    const isSame =
      stop.kind === 'pickup' &&
      last?.stop.kind === 'pickup' &&
      last.stop.address_line_1 === stop.address_line_1 &&
      !last.stop.done_at === !stop.done_at;
    if (isSame) last.stops.push(stop);
    else visits.push({ stop, stops: [stop], number: stop.kind === 'pickup' ? undefined : ++drops });
  }
  return visits;
}
