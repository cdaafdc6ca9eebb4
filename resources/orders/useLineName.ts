import { useTranslate } from 'react-admin';
import type { PriceLine } from '../../domain/money/pricing.ts';

/** Says what a money line is for. */
export function useLineName(): (line: PriceLine) => string {
  const translate = useTranslate();
  return ({ reason, note }) =>
    [translate(`orders.money.${reason}`, { _: reason }), note].filter(Boolean).join(': ');
}
