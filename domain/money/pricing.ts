import type { Company } from '../entities/company.ts';
import { presetsOf } from '../entities/entity.ts';
import type { RateCard } from '../entities/rateCard.ts';
import { rateCard } from '../entities/rateCard.ts';
import type { Service } from '../entities/service.ts';
import { type DistanceUnit, metresPer } from '../geo/points.ts';
import type { MoneyReason } from '../orders/moneyLines.ts';
import type { Settings } from '../settings/index.ts';
import { addDays } from '../time/localTime.ts';
import { weekdayOf } from '../time/weekdays.ts';

type BaseRates = Pick<Company, 'delivery_fee' | 'cost_per_mile'>;
type PayRates = Pick<
  Settings,
  'drop_fixed_cost' | 'drop_max_distance' | 'drop_distance_cost' | 'rate_distance_unit'
>;

/** The name to label a field by. `cost_per_mile` keeps its name in the API, whatever unit the firm charges by. */
export const labelNameOf = (field: string, unit: DistanceUnit): string =>
  field === 'cost_per_mile' && unit === 'km' ? 'cost_per_km' : field;

/** The rates for what may happen after booking. An order keeps those that it was booked with. */
export type LaterRates = Pick<
  RateCard,
  | 'free_waiting_minutes'
  | 'waiting_per_minute'
  | 'late_cancel_minutes'
  | 'late_cancel_fee'
  | 'second_attempt_fee'
>;

/** All that prices one company's orders of one service. */
export type Rates = BaseRates &
  LaterRates &
  Pick<
    RateCard,
    'extra_drop_fee' | 'minimum_price' | 'distance_bands' | 'zones' | 'weight_bands' | 'surcharges'
  >;

/** What an order's price depends on. */
export interface Trip {
  /** Null until both ends have a pin. */
  metres: number | null;
  grams: number | null;
  /** These two are the drop-off's. */
  postal_code?: string | null;
  service_area_id?: number | null;
  /** The job time on the city's clocks, as `2027-03-28T21:30`. */
  localTime: string;
}

export interface PriceLine {
  reason: MoneyReason;
  amount: number;
  note?: string | null;
}

const NO_CARD = presetsOf(rateCard) as Rates;

/** A service is more particular than a company, so its rates give way only to a card that names it. */
export function ratesOf(
  company: BaseRates,
  service?: Pick<Service, keyof BaseRates>,
  card?: Partial<RateCard>,
): Rates {
  const base = (name: keyof BaseRates): number =>
    (card?.service_id ? card[name] : null) ?? service?.[name] ?? card?.[name] ?? company[name];
  return { ...NO_CARD, ...card, delivery_fee: base('delivery_fee'), cost_per_mile: base('cost_per_mile') };
}

/** The cost per mile takes over where the last band ends. */
function distanceCharge(
  { distance_bands, cost_per_mile }: Rates,
  metres: number,
  unit: DistanceUnit,
): number {
  const bands = [...distance_bands].sort((a, b) => a.up_to - b.up_to);
  const band = bands.find(({ up_to }) => metres <= up_to) ?? bands.at(-1) ?? { up_to: 0, amount: 0 };
  return band.amount + Math.round((cost_per_mile * Math.max(0, metres - band.up_to)) / metresPer(unit));
}

const bare = (postcode: string): string => postcode.toUpperCase().replace(/[\s-]/g, '');

function isListed(postcodes: string, postcode: string): boolean {
  const whole = bare(postcode);
  // A British postcode ends in a digit and two letters, whether or not its space was typed.
  const districts = [whole.replace(/\d[A-Z]{2}$/, ''), bare(postcode.split(/[\s-]/)[0] ?? '')];
  return postcodes
    .split(/[,;]/)
    .map(bare)
    .filter(Boolean)
    .some((entry) =>
      entry.endsWith('*') ? whole.startsWith(entry.slice(0, -1)) : [whole, ...districts].includes(entry),
    );
}

function zoneLine({ zones }: Rates, trip: Trip): PriceLine {
  const zone = zones.find(
    ({ postcodes, service_area_id }) =>
      (service_area_id && service_area_id === trip.service_area_id) ||
      (postcodes && trip.postal_code && isListed(postcodes, trip.postal_code)),
  );
  return { reason: 'zone', amount: zone?.amount ?? 0, note: zone?.name };
}

const weightCharge = ({ weight_bands }: Rates, grams: number): number =>
  [...weight_bands].sort((a, b) => b.over - a.over).find(({ over }) => grams > over)?.amount ?? 0;

/** Hours that run past midnight belong to the day that they start on. */
function isInForce({ from, until, weekdays }: Rates['surcharges'][number], localTime: string): boolean {
  const [day = '', time = ''] = localTime.split('T');
  const startsOn = (start: string): boolean => !weekdays?.length || weekdays.includes(weekdayOf(start));
  if (from < until) return time >= from && time < until && startsOn(day);
  return time >= from ? startsOn(day) : time < until && startsOn(addDays(day, -1));
}

export const sumOf = (lines: readonly PriceLine[]): number =>
  lines.reduce((total, { amount }) => total + amount, 0);

/** Adds together the lines that differ only in amount. */
export function mergeLines<L extends PriceLine & { kind?: string }>(lines: readonly L[]): L[] {
  const sums = new Map<string, L>();
  for (const line of lines) {
    const key = JSON.stringify([line.kind, line.reason, line.note]);
    sums.set(key, { ...line, amount: line.amount + (sums.get(key)?.amount ?? 0) });
  }
  return [...sums.values()];
}

function tripLines(rates: Rates, trip: Trip, isFirst: boolean, unit: DistanceUnit): PriceLine[] {
  const lines: PriceLine[] = [
    isFirst
      ? { reason: 'delivery', amount: rates.delivery_fee }
      : { reason: 'extra_drop', amount: rates.extra_drop_fee },
    { reason: 'distance', amount: trip.metres === null ? 0 : distanceCharge(rates, trip.metres, unit) },
    zoneLine(rates, trip),
    { reason: 'weight', amount: weightCharge(rates, trip.grams ?? 0) },
  ];
  const surcharges = rates.surcharges
    .filter((surcharge) => isInForce(surcharge, trip.localTime))
    .map(
      ({ from, until, percent, amount }): PriceLine => ({
        reason: 'surcharge',
        amount: Math.round((sumOf(lines) * (percent ?? 0)) / 100) + (isFirst ? (amount ?? 0) : 0),
        note: `${from}–${until}`,
      }),
    );
  return [...lines, ...surcharges];
}

/** The lines of each order of a booking. The delivery fee, a flat surcharge and the minimum count once, on the first. */
export function priceTrips(rates: Rates, trips: readonly Trip[], unit: DistanceUnit): PriceLine[][] {
  const orders = trips.map((trip, index) => tripLines(rates, trip, index === 0, unit));
  orders[0]?.push({ reason: 'minimum', amount: Math.max(0, rates.minimum_price - sumOf(orders.flat())) });
  return orders.map((lines) => lines.filter(({ amount }) => amount !== 0));
}

/** Null where nothing can be charged later. */
export function laterRatesOf(rates: Rates): LaterRates | null {
  const {
    free_waiting_minutes,
    waiting_per_minute,
    late_cancel_minutes,
    late_cancel_fee,
    second_attempt_fee,
  } = rates;
  return waiting_per_minute || late_cancel_fee || second_attempt_fee
    ? { free_waiting_minutes, waiting_per_minute, late_cancel_minutes, late_cancel_fee, second_attempt_fee }
    : null;
}

/** Only whole minutes count. */
export const waitingCharge = (rates: LaterRates, seconds: number): number =>
  Math.max(0, Math.floor(seconds / 60) - rates.free_waiting_minutes) * rates.waiting_per_minute;

export function driverPrice(rates: PayRates, metres: number): number {
  const metresBeyond = Math.max(0, metres - rates.drop_max_distance);
  return Math.round(
    rates.drop_fixed_cost + (rates.drop_distance_cost * metresBeyond) / metresPer(rates.rate_distance_unit),
  );
}
