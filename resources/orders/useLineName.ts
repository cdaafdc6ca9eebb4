import { useTranslate } from 'react-admin';

/** Says what a money line is for. */
export function useLineName(): (line: { reason: string; note?: string | null }) => string {
  const translate = useTranslate();
  return ({ reason, note }) =>
    [translate(`orders.money.${reason}`, { _: reason }), note].filter(Boolean).join(': ');
}
