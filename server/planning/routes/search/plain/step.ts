import { TUNING } from '../tuning.ts';
import { newFleetMoves } from './fleet.ts';
import type { PlainPlan } from './plainPlan.ts';
import { newRecreate } from './recreate.ts';
import { newRelink } from './relink.ts';
import { newRuin } from './ruin.ts';
import { newSplices } from './splices.ts';

/** One iteration of annealing near a stop. `onKept` hears of each change that stays. */
export function newStep(
  plan: PlainPlan,
  onKept: () => void,
): (focus: number, temperature: number, meanStops: number) => void {
  const { near, nearCount, hasSiblings, restricted, touched, removed, extra, keep, undo, isSound, random } =
    plan;
  const { choosesFleet } = plan.model;
  const { fleetChance, shrinkChance, relinkHeat, relinks } = TUNING;
  const focusSize = Math.min(nearCount, TUNING.focusSize);
  const splices = newSplices(plan);
  const { refit, tradeVehicles, changeFleet } = newFleetMoves(plan, splices);
  const relink = newRelink(plan, splices);
  const ruin = newRuin(plan);
  const recreate = newRecreate(plan, refit);

  function stopNear(focus: number): number {
    const rank = (random() * (focusSize + 1)) | 0;
    return rank < focusSize ? near[focus * nearCount + rank]! : focus;
  }

  /** The most that the next change may add to the price. */
  const tolerance = (temperature: number): number => -temperature * Math.log(1 - random());

  function refitTouched(): void {
    for (let index = 0; index < touched.count; index++) refit(touched.items[index]!);
  }

  function judge(maxExtra: number): void {
    if (hasSiblings) refitTouched();
    let isWanted = extra() < maxExtra;
    for (let index = 0; restricted && index < touched.count; index++)
      isWanted &&= isSound(touched.items[index]!);
    if (!isWanted) {
      undo();
      return;
    }
    keep();
    onKept();
  }

  return (focus, temperature, meanStops) => {
    for (let tries = 0; tries < relinks; tries++) {
      const allowed = tolerance(temperature * relinkHeat);
      if (relink(stopNear(focus), allowed) || (hasSiblings && tradeVehicles(stopNear(focus), allowed)))
        judge(allowed);
    }
    const seed = stopNear(focus);
    const maxExtra = tolerance(temperature);
    removed.count = 0;
    if (choosesFleet && random() < fleetChance) changeFleet(seed);
    ruin(seed, meanStops);
    if (hasSiblings && random() < shrinkChance) refitTouched();
    if (recreate(maxExtra - extra())) judge(maxExtra);
    else undo();
  };
}
