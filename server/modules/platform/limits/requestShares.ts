import { Refusal } from '../refusals/refusal.ts';

export interface Allowance {
  perSecond: number;
  /** So many may come at once, after a quiet spell. No more than that may be unanswered. */
  burst: number;
}

const KEY_ALLOWANCE: Allowance = { perSecond: 200, burst: 1000 };
/** A firm's own programs sign in as a user, and may take all the orders that a server can store. */
export const SESSION_ALLOWANCE: Allowance = { perSecond: 1000, burst: 2000 };

const SWEEP_MILLISECONDS = 10_000;

interface Spending {
  allowance: Allowance;
  /** The requests that still count against the caller, as of `at`. */
  spent: number;
  at: number;
  unanswered: number;
}

const spentBy = ({ spent, at, allowance }: Spending, now: number): number =>
  Math.max(0, spent - ((now - at) / 1000) * allowance.perSecond);

/** Counts each caller's requests. It guards this process, so it is kept in memory and needs no store to say no. */
export class RequestShares {
  private readonly byCaller = new Map<string, Spending>();
  private sweptAt = 0;

  /** Throws 429, or gives a function to call once the request has been answered. */
  admit(caller: string): () => void {
    const now = performance.now();
    this.forgetQuiet(now);
    const spending = this.byCaller.get(caller) ?? {
      allowance: KEY_ALLOWANCE,
      spent: 0,
      at: now,
      unanswered: 0,
    };
    const { burst, perSecond } = spending.allowance;
    const spent = spentBy(spending, now) + 1;
    if (spent > burst || spending.unanswered >= burst)
      throw new Refusal(429, 'over_share', { seconds: 1, limit: perSecond });
    this.byCaller.set(
      caller,
      Object.assign(spending, { spent, at: now, unanswered: spending.unanswered + 1 }),
    );
    return () => void spending.unanswered--;
  }

  /** A caller has a key's allowance until it is known to have another. */
  allow(caller: string, allowance: Allowance): void {
    const spending = this.byCaller.get(caller);
    if (spending) spending.allowance = allowance;
  }

  private forgetQuiet(now: number): void {
    if (now - this.sweptAt < SWEEP_MILLISECONDS) return;
    this.sweptAt = now;
    for (const [caller, spending] of this.byCaller)
      if (spending.unanswered === 0 && spentBy(spending, now) === 0) this.byCaller.delete(caller);
  }
}
