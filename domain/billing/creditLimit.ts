import type { CompanyAccount } from './accounts.ts';

/** A company's balance and its orders that are not yet invoiced count against its limit, less the cash that they brought in. */
export const creditUsedBy = ({ balance, unbilled, unbilled_cash }: CompanyAccount): number =>
  balance + unbilled - unbilled_cash;
