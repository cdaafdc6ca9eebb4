import type { SearchModel } from './buildModel.ts';
import { TUNING } from './tuning.ts';

/** `progress` runs from 0 to 1. */
export function temperatureAt({ hasWindows, choosesFleet, vehicleTypes, shortTrip }: SearchModel, progress: number): number {
  const constrained = hasWindows || choosesFleet || vehicleTypes[0]!.limited;
  const hot = constrained ? TUNING.hotIfConstrained : TUNING.hot;
  const cold = constrained ? TUNING.coldIfConstrained : TUNING.cold;
  return shortTrip * hot * (cold / hot) ** progress;
}
