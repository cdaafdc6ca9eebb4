import type { SearchModel } from './buildModel.ts';
import { TUNING } from './tuning.ts';

/** `progress` runs from 0 to 1. */
export function temperatureAt(
  { hasWindows, choosesFleet, vehicleTypes, shortTrip }: SearchModel,
  all: number,
): number {
  const cycle = Math.min(all, 0.9999) * TUNING.cycles;
  const progress = cycle < 1 ? cycle : TUNING.reheat + (1 - TUNING.reheat) * (cycle % 1);
  const constrained = hasWindows || choosesFleet || vehicleTypes[0]!.limited;
  const hot = hasWindows ? TUNING.hotIfConstrained : constrained ? TUNING.hotIfMixed : TUNING.hot;
  const cold = constrained ? TUNING.coldIfConstrained : TUNING.cold;
  return shortTrip * hot * (cold / hot) ** progress * Math.min(1, (1.01 - progress) / TUNING.quench);
}
