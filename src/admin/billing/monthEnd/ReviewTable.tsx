import { Box, Checkbox, Chip, Table, TableBody, TableCell, TableHead, TableRow } from '@mui/material';
import type { ReactElement } from 'react';
import { useTranslate } from 'react-admin';
import { Link as RouterLink } from 'react-router';
import { queryText } from '../../../../dataProviders/reports.ts';
import type { ReviewRow, RunWarning } from '../../../../domain/billing/runs.ts';
import type { Party } from '../../../../domain/billing/statements.ts';
import { groupBy, sum } from '../../../../domain/collections/lists.ts';
import { billingPath } from '../../../../resources/billing/BillingFrame.tsx';
import { TextLink, withoutOnPhone } from '../../../../resources/billing/parts.tsx';
import { listPath } from '../../../../resources/common/layout/Figures.tsx';
import type { Period } from '../../../../resources/reports/periods.ts';
import { useFormat } from '../../../ui/format.ts';

export const canIssue = ({ is_due, warnings }: ReviewRow): boolean =>
  is_due && !warnings.some(({ kind }) => kind === 'awaits_roads');

/** It opens where it is put right: the orders, or else the party's record. */
function Warning({
  party,
  row,
  warning: { kind, count, order_ids },
}: {
  party: Party;
  row: ReviewRow;
  warning: RunWarning;
}): ReactElement {
  const label = useTranslate()(`billing_runs.warnings.${kind}`, {
    smart_count: count,
    amount: useFormat().money(count, row.currency),
  });
  const record =
    party === 'company'
      ? `/admin/companies/${row.party_id}`
      : `/admin/drivers/${row.party_id}${kind === 'no_bank' ? '?tab=pay' : ''}`;
  const to =
    kind === 'cash_out'
      ? '/admin/cash'
      : order_ids.length > 0
        ? listPath('orders', { id: order_ids })
        : record;
  return (
    <Chip
      size="small"
      variant="outlined"
      color={kind === 'awaits_roads' ? 'error' : 'warning'}
      label={label}
      component={RouterLink}
      to={to}
      clickable
      sx={{ height: 'auto', minHeight: 22, '& .MuiChip-label': { whiteSpace: 'normal' } }}
    />
  );
}

interface Props {
  party: Party;
  period: Period;
  rows: readonly ReviewRow[];
  /** The parties that were unticked. */
  left: ReadonlySet<number>;
  onLeave: (ids: Set<number>) => void;
}

const FIGURES = {
  'statements.net': ({ net }) => net,
  'statements.tax_amount': ({ tax }) => tax,
  'orders.money.cash': ({ net, tax, due }) => due - net - tax,
  'statements.to_pay': ({ due }) => due,
} satisfies Record<string, (row: ReviewRow) => number>;

/** Those that need a look come first. */
export function ReviewTable({ party, period, rows, left, onLeave }: Props): ReactElement {
  const [translate, format] = [useTranslate(), useFormat()];
  const possible = rows.filter(canIssue);
  const chosen = possible.filter(({ party_id }) => !left.has(party_id));
  const toggle = (id: number): void =>
    onLeave(new Set(left.has(id) ? [...left].filter((each) => each !== id) : [...left, id]));
  const rowOf = (row: ReviewRow): ReactElement => (
    <TableRow key={`${row.party_id} ${row.currency}`} hover>
      <TableCell padding="checkbox">
        <Checkbox
          size="small"
          aria-label={row.name}
          disabled={!canIssue(row)}
          checked={chosen.includes(row)}
          onChange={() => toggle(row.party_id)}
        />
      </TableCell>
      <TableCell component="th" scope="row">
        <TextLink
          to={`${billingPath(party)}&${queryText({ id: row.party_id, ...period, currency: row.currency })}`}
        >
          {row.name}
        </TextLink>
      </TableCell>
      <TableCell>
        <Box sx={{ display: 'flex', flexWrap: 'wrap', gap: 0.5 }}>
          {row.warnings.map((warning) => (
            <Warning key={warning.kind} party={party} row={row} warning={warning} />
          ))}
        </Box>
      </TableCell>
      <TableCell align="right">{row.order_count}</TableCell>
      {Object.entries(FIGURES).map(([name, figureOf]) => (
        <TableCell key={name} align="right">
          {format.money(figureOf(row), row.currency)}
        </TableCell>
      ))}
    </TableRow>
  );
  const totalOf = ([currency, some]: [string, ReviewRow[]]): ReactElement => (
    <TableRow key={currency} sx={{ '& > .MuiTableCell-root': { fontWeight: 700, border: 0, py: 1 } }}>
      <TableCell />
      <TableCell>{translate('statements.total')}</TableCell>
      <TableCell />
      <TableCell align="right">{sum(some.map(({ order_count }) => order_count))}</TableCell>
      {Object.entries(FIGURES).map(([name, figureOf]) => (
        <TableCell key={name} align="right">
          {format.money(sum(some.map(figureOf)), currency)}
        </TableCell>
      ))}
    </TableRow>
  );
  const isAll = chosen.length === possible.length;
  return (
    <Table size="small" sx={{ '& .MuiTableCell-alignRight': { width: 100 }, ...withoutOnPhone(4, 5, 6, 7) }}>
      <TableHead>
        <TableRow>
          <TableCell padding="checkbox">
            <Checkbox
              size="small"
              aria-label={translate('ra.action.select_all')}
              disabled={possible.length === 0}
              checked={isAll && chosen.length > 0}
              indeterminate={!isAll && chosen.length > 0}
              onChange={() => onLeave(new Set(isAll ? possible.map(({ party_id }) => party_id) : []))}
            />
          </TableCell>
          <TableCell sx={{ width: '22%' }}>{translate('fields.name')}</TableCell>
          <TableCell>{translate('billing_runs.needs_a_look')}</TableCell>
          {['metrics.orders.label', ...Object.keys(FIGURES)].map((key) => (
            <TableCell key={key} align="right">
              {translate(key)}
            </TableCell>
          ))}
        </TableRow>
      </TableHead>
      <TableBody>
        {rows.toSorted((a, b) => Number(b.warnings.length > 0) - Number(a.warnings.length > 0)).map(rowOf)}
        {[...groupBy(chosen, ({ currency }) => currency)].map(totalOf)}
      </TableBody>
    </Table>
  );
}
