import { TUNING } from '../tuning.ts';
import type { Drops } from './drops.ts';
import { newFleetMoves } from './fleet.ts';
import type { PlainPlan } from './plainPlan.ts';
import { newRecreate } from './recreate.ts';
import { newRelink } from './relink.ts';
import { newRuin } from './ruin.ts';
import { newSplices } from './splices.ts';

/** One iteration of annealing near a stop. `onKept` hears of each change that stays. */
export function newStep(
  plan: PlainPlan,
  { retry, forfeits, keepDrops }: Drops,
  onKept: () => void,
): (focus: number, temperature: number, meanStops: number) => void {
  const { near, nearCount, hasSiblings, restricted, touched, removed, extra, keep, undo, isSound, random } =
    plan;
  const { mayDrop } = plan;
  const { choosesFleet } = plan.model;
  const { fleetChance, shrinkChance, relinkHeat } = TUNING;
  const relinks = plan.model.hasWindows ? TUNING.relinksWithWindows : 1;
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

  /** Whether the changes were kept. */
  function judge(maxExtra: number): boolean {
    if (hasSiblings) refitTouched();
    let isWanted = extra() < maxExtra;
    for (let index = 0; restricted && index < touched.count; index++)
      isWanted &&= isSound(touched.items[index]!);
    if (isWanted) keep();
    else undo();
    return isWanted;
  }

  return (focus, temperature, meanStops) => {
    for (let tries = relinks; tries > 0; tries--) {
      const allowed = tolerance(temperature * relinkHeat);
      const isRelinked =
        relink(stopNear(focus), allowed) || (hasSiblings && tradeVehicles(stopNear(focus), allowed));
      if (isRelinked && judge(allowed)) onKept();
    }

    const seed = stopNear(focus);
    removed.count = 0;
    const maxExtra = tolerance(temperature) + (mayDrop ? retry(seed) : 0);
    if (choosesFleet && random() < fleetChance) changeFleet(seed);
    ruin(seed, meanStops);
    if (hasSiblings && random() < shrinkChance) refitTouched();
    if (!recreate(maxExtra - extra())) undo();
    else if (judge(mayDrop ? maxExtra - forfeits() : maxExtra)) {
      if (mayDrop) keepDrops();
      onKept();
    }
  };
}
