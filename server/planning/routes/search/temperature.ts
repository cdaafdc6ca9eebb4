import type { SearchModel } from './buildModel.ts';
import { TUNING } from './tuning.ts';

function rangeOf({
  isPlain,
  hasWindows,
  choosesFleet,
  vehicleTypes,
}: SearchModel): [hot: number, cold: number] {
  if (!isPlain) return [TUNING.hotIfNotPlain, TUNING.coldIfConstrained];
  if (hasWindows || vehicleTypes.some(({ limited }) => limited))
    return [TUNING.hotIfTimed, TUNING.coldIfConstrained];
  return choosesFleet ? [TUNING.hotIfMixed, TUNING.coldIfConstrained] : [TUNING.hot, TUNING.cold];
}

/** `progress` runs from 0 to 1 in one cooling. */
export function temperatureAt(model: SearchModel, progress: number): number {
  const [hot, cold] = rangeOf(model);
  const unit = model.shortTrip * (model.prices.second > 0 ? TUNING.heatIfBalanced : 1);
  return unit * hot * (cold / hot) ** progress * Math.min(1, (1.01 - progress) / TUNING.quench);
}

/** How far the present cooling has got, of several that fill the time until the polish. */
export function inCoolings(progress: number): number {
  if (progress >= TUNING.polishFrom) return progress;
  return TUNING.reheat + (1 - TUNING.reheat) * (((progress / TUNING.polishFrom) * TUNING.coolings) % 1);
}
