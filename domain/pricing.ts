import { METRES_PER_MILE } from './geo.ts';
import type { Settings } from './settings/index.ts';

interface CompanyRates {
  delivery_fee: number;
  cost_per_mile: number;
}

type PayRates = Pick<Settings, 'drop_fixed_cost' | 'drop_max_distance' | 'drop_distance_cost'>;

export const companyPrice = (rates: CompanyRates, metres: number): number =>
  Math.round(rates.delivery_fee + (rates.cost_per_mile * metres) / METRES_PER_MILE);

export function driverPrice(rates: PayRates, metres: number): number {
  const metresBeyond = Math.max(0, metres - rates.drop_max_distance);
  return Math.round(rates.drop_fixed_cost + (rates.drop_distance_cost * metresBeyond) / METRES_PER_MILE);
}
