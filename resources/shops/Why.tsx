import { Box } from '@mui/material';
import type { ReactElement } from 'react';
import { useTranslate } from 'react-admin';
import type { ShopOrder } from '../../domain/booking/shops.ts';

/** Why a shop's order is not booked, a line for each cause. */
export function Why({ order: { reason, faults, state } }: { order: ShopOrder }): ReactElement {
  const translate = useTranslate();
  const causes = Object.entries(faults).map(([name, why]) =>
    [translate(`shops.fields.${name}`, { _: '' }), why].filter(Boolean).join(': '),
  );
  const lines = reason
    ? [translate(`shops.reasons.${reason}`)]
    : causes.length > 0
      ? causes
      : [translate(`shops.states.${state}`)];
  return <Box sx={{ whiteSpace: 'pre-line' }}>{lines.join('\n')}</Box>;
}
