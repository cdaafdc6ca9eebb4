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

export type BaseRates = Pick<Company, 'delivery_fee' | 'cost_per_mile'>;
export type PayRates = Pick<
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
  | 'failed_attempt_percent'
>;

/** All that prices one company's orders of one service. */
export type Rates = BaseRates &
  LaterRates &
  Pick<
    RateCard,
    | 'distance_basis'
    | 'extra_drop_fee'
    | 'minimum_price'
    | 'distance_bands'
    | 'zones'
    | 'weight_bands'
    | 'surcharges'
  >;

/** What an order's price depends on. */
export interface Trip {
  /** By road, and as the crow flies. Null until both ends have a pin. */
  metres: number | null;
  straightMetres: number | null;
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

function distanceLine(
  rates: Rates,
  trip: Pick<Trip, 'metres' | 'straightMetres'>,
  unit: DistanceUnit,
): PriceLine {
  const metres = rates.distance_basis === 'straight_line' ? trip.straightMetres : trip.metres;
  return { reason: 'distance', amount: metres === null ? 0 : distanceCharge(rates, metres, unit) };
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

/** Only whole minutes count. */
export const waitingCharge = (rates: LaterRates, seconds: number): number =>
  Math.max(0, Math.floor(seconds / 60) - rates.free_waiting_minutes) * rates.waiting_per_minute;

/** Adds together the lines that differ only in amount, and leaves out those that come to nothing. */
export function mergeLines<L extends PriceLine>(
  lines: readonly L[],
  keyOf: (line: L) => unknown[] = ({ reason, note }) => [reason, note],
): L[] {
  const sums = new Map<string, L>();
  for (const line of lines) {
    const key = JSON.stringify(keyOf(line));
    sums.set(key, { ...line, amount: line.amount + (sums.get(key)?.amount ?? 0) });
  }
  return [...sums.values()].filter(({ amount }) => amount !== 0);
}

export const percentOf = (amount: number, percent: number): number => Math.round((amount * percent) / 100);

/** Left out where nothing can change the price later. */
function laterRatesOf(rates: Rates): LaterRates | undefined {
  const { free_waiting_minutes, waiting_per_minute, late_cancel_minutes, late_cancel_fee } = rates;
  const { second_attempt_fee, failed_attempt_percent } = rates;
  if (!waiting_per_minute && !late_cancel_fee && !second_attempt_fee && failed_attempt_percent === 100)
    return undefined;
  return {
    free_waiting_minutes,
    waiting_per_minute,
    late_cancel_minutes,
    late_cancel_fee,
    second_attempt_fee,
    failed_attempt_percent,
  };
}

/** What a rate card asks for one trip, wherever in a booking it comes. */
export interface Terms {
  /** Its distance, zone and weight. */
  own: PriceLine[];
  delivery_fee: number;
  extra_drop_fee: number;
  minimum_price: number;
  /** Those that are in force at its job time. */
  surcharges: { note: string; percent: number; amount: number }[];
  later?: LaterRates;
}

export function termsOf(rates: Rates, trip: Trip, unit: DistanceUnit): Terms {
  const { delivery_fee, extra_drop_fee, minimum_price } = rates;
  const own = mergeLines<PriceLine>([
    distanceLine(rates, trip, unit),
    zoneLine(rates, trip),
    { reason: 'weight', amount: weightCharge(rates, trip.grams ?? 0) },
  ]);
  const surcharges = rates.surcharges
    .filter((surcharge) => isInForce(surcharge, trip.localTime))
    .map(({ from, until, percent, amount }) => ({
      note: `${from}–${until}`,
      percent: percent ?? 0,
      amount: amount ?? 0,
    }));
  return { own, delivery_fee, extra_drop_fee, minimum_price, surcharges, later: laterRatesOf(rates) };
}

/** The same terms for another distance, and nothing else changed. */
export function withDistance(
  terms: Terms,
  { company, service, card, pay }: Tariff,
  trip: Pick<Trip, 'metres' | 'straightMetres'>,
): Terms {
  const line = distanceLine(ratesOf(company, service, card), trip, pay.rate_distance_unit);
  return { ...terms, own: mergeLines([line, ...terms.own.filter(({ reason }) => reason !== 'distance')]) };
}

export function dropLines(terms: Terms, place: 'first' | 'further'): PriceLine[] {
  const isFirst = place === 'first';
  const lines: PriceLine[] = [
    isFirst
      ? { reason: 'delivery', amount: terms.delivery_fee }
      : { reason: 'extra_drop', amount: terms.extra_drop_fee },
    ...terms.own,
  ];
  const surcharges = terms.surcharges.map(
    ({ note, percent, amount }): PriceLine => ({
      reason: 'surcharge',
      amount: percentOf(sumOf(lines), percent) + (isFirst ? amount : 0),
      note,
    }),
  );
  return [...lines, ...surcharges];
}

/** The lines of each order of a booking. The delivery fee, a flat surcharge and the minimum count once, on the first. */
export function priceBooking(booking: readonly Terms[]): PriceLine[][] {
  const orders = booking.map((terms, index) => dropLines(terms, index === 0 ? 'first' : 'further'));
  const shortfall = (booking[0]?.minimum_price ?? 0) - sumOf(orders.flat());
  orders[0]?.push({ reason: 'minimum', amount: Math.max(0, shortfall) });
  return orders.map((lines) => mergeLines(lines));
}

export function driverPrice(rates: PayRates, metres: number): number {
  const metresBeyond = Math.max(0, metres - rates.drop_max_distance);
  return Math.round(
    rates.drop_fixed_cost + (rates.drop_distance_cost * metresBeyond) / metresPer(rates.rate_distance_unit),
  );
}

/** All that priced an order, as it stood when it was booked. An edit prices the order again by this. */
export interface Tariff {
  company: BaseRates;
  service?: Pick<Service, keyof BaseRates | 'id'>;
  card?: RateCard;
  pay: PayRates;
}
