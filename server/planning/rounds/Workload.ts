import { alsoCarrying, obstacles } from '../eligibility.ts';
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
    this.grown.set(
      driver.id,
      rules.driver_assignment_strategy === 'invite'
        ? { ...held, offer_count: held.offer_count + 1 }
        : alsoCarrying(held, demand),
    );
  }
}
