import { Box, Card, Chip, Link, TextField, Typography } from '@mui/material';
import type { ReactElement, ReactNode } from 'react';
import { useTranslate } from 'react-admin';
import { Link as RouterLink } from 'react-router';
import type { Statement } from '../../domain/billing/statements.ts';
import { useFormat } from '../../src/ui/format.ts';
import { ON_PHONE } from '../common/layout/useIsPhone.ts';

export function TextLink({ to, children }: { to: string; children: ReactNode }): ReactElement {
  return (
    <Link component={RouterLink} to={to} underline="hover">
      {children}
    </Link>
  );
}

const COLOURS = {
  open: 'primary',
  overdue: 'error',
  settled: 'success',
  cancelled: 'default',
  written_off: 'warning',
  in_credit: 'default',
  untracked: 'default',
} as const;

export function StateChip({ statement: { state, balance, due } }: { statement: Statement }): ReactElement {
  const name = state === 'open' && balance < due ? 'part_paid' : state;
  return (
    <Chip
      size="small"
      variant="outlined"
      color={COLOURS[state]}
      label={useTranslate()(`statements.states.${name}`)}
    />
  );
}

/** A row of sums, each under the key of its name. One that someone must act on is red. */
export function Amounts({
  amounts,
  currency,
}: {
  amounts: [key: string, amount: number, isAlarm?: boolean][];
  currency: string;
}): ReactElement {
  const [translate, format] = [useTranslate(), useFormat()];
  return (
    <Box sx={{ display: 'grid', gridTemplateColumns: 'repeat(auto-fit, minmax(140px, 1fr))', gap: 1.5 }}>
      {amounts.map(([key, amount, isAlarm]) => (
        <Card key={key} role="group" aria-label={translate(key)} sx={{ px: 2, py: 1.5 }}>
          <Typography
            color={isAlarm ? 'error' : 'textPrimary'}
            sx={{ fontSize: 22, fontWeight: 650, lineHeight: 1.3 }}
          >
            {format.money(amount, currency)}
          </Typography>
          <Typography variant="body2" color="textSecondary">
            {translate(key)}
          </Typography>
        </Card>
      ))}
    </Box>
  );
}

export function SearchField({
  value,
  onChange,
}: {
  value: string;
  onChange: (text: string) => void;
}): ReactElement {
  const label = useTranslate()('ra.action.search');
  return (
    <TextField
      type="search"
      label={label}
      value={value}
      onChange={({ target }) => onChange(target.value)}
      sx={{ width: 190 }}
    />
  );
}

/** For a table's `sx`: leaves out these columns, counted from 1, where a phone has no room for them. */
export const withoutOnPhone = (...columns: number[]): object => ({
  [ON_PHONE]: {
    [columns.map((column) => `& tr > *:nth-child(${column})`).join()]: { display: 'none' },
    '&& .MuiTableCell-root': { px: 1, width: 'auto', minWidth: 0 },
  },
});
