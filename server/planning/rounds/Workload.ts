import { obstacles } from '../eligibility.ts';
import type { RoundDriver, WaitingOrder } from './model.ts';

/** What drivers hold, with what this round has given them so far. */
export class Workload {
  private readonly grown = new Map<number, RoundDriver>();

  private of(driver: RoundDriver): RoundDriver {
    return this.grown.get(driver.id) ?? driver;
  }

  /** A ranking also keeps a driver from having more open offers than they could accept. */
  hasRoom(driver: RoundDriver, { demand, rules }: WaitingOrder): boolean {
    const held = this.of(driver);
    const isFlooded =
      rules.driver_selection_strategy.endsWith('ranking') &&
      held.order_count + held.offer_count >= demand.max_orders;
    return !isFlooded && obstacles(held, demand).length === 0;
  }

  give(driver: RoundDriver, { demand, rules }: WaitingOrder): void {
    const held = this.of(driver);
    const more =
      rules.driver_assignment_strategy === 'invite'
        ? { offer_count: held.offer_count + 1 }
        : {
            order_count: held.order_count + demand.count,
            load: held.load + demand.weight,
            carries_single: held.carries_single || demand.is_single,
          };
    this.grown.set(driver.id, { ...held, ...more });
  }
}
