import { Table, TableBody, TableCell, TableRow } from '@mui/material';
import type { ReactElement } from 'react';
import { useTranslate } from 'react-admin';
import type { FootRow, StatementHead, StatementPreview } from '../../domain/billing/statements.ts';
import { footOf, shownPrices } from '../../domain/billing/statements.ts';
import { useFormat } from '../../src/ui/format.ts';
import { useUi } from '../../src/ui/UiContext.ts';

/** A statement's prices by reason, and its foot, as its PDF has them. */
export function Totals({
  statement,
}: {
  statement: StatementHead & Pick<StatementPreview, 'prices'>;
}): ReactElement {
  const [translate, format, { language }] = [useTranslate(), useFormat(), useUi()];
  const money = (amount: number): string => format.money(amount, statement.currency);
  const prices = shownPrices(statement.prices).map(
    ([reason, amount]): FootRow => ({ key: `orders.money.${reason}`, amount }),
  );
  function nameOf({ key, rate }: FootRow): string {
    if (!rate) return translate(key);
    return translate('statements.tax_on', {
      tax: translate(key, { percent: rate.tax_percent.toLocaleString(language) }),
      net: money(rate.net),
    });
  }
  return (
    <Table size="small">
      <TableBody>
        {[...prices, ...footOf(statement)].map((row) => (
          <TableRow
            key={nameOf(row)}
            sx={{
              '& > .MuiTableCell-root': { fontWeight: row.isSum ? 700 : undefined },
              '&:last-child > *': { border: 0 },
            }}
          >
            <TableCell component="th" scope="row">
              {nameOf(row)}
            </TableCell>
            <TableCell align="right">{money(row.amount)}</TableCell>
          </TableRow>
        ))}
      </TableBody>
    </Table>
  );
}
