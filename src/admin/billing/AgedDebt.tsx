import { Box, Card, Chip } from '@mui/material';
import { useQuery } from '@tanstack/react-query';
import type { ReactElement, ReactNode } from 'react';
import { useState } from 'react';
import { useTranslate } from 'react-admin';
import { BOOKS } from '../../../dataProviders/billing.ts';
import { call, callRaw } from '../../../dataProviders/http.ts';
import type { Balance } from '../../../domain/billing/accounts.ts';
import { AGES } from '../../../domain/billing/accounts.ts';
import { groupBy, nth, range, sum } from '../../../domain/collections/lists.ts';
import { accountPath } from '../../../resources/billing/BillingFrame.tsx';
import { Amounts, SearchField, TextLink, withoutOnPhone } from '../../../resources/billing/parts.tsx';
import { EmptyState } from '../../../resources/common/layout/EmptyState.tsx';
import { Loaded } from '../../../resources/common/layout/Loaded.tsx';
import { ON_PHONE } from '../../../resources/common/layout/useIsPhone.ts';
import { useUrlState } from '../../../resources/common/layout/useUrlState.ts';
import { ExportMenu } from '../../../resources/common/lists/ExportButton.tsx';
import { PlainTable } from '../../../resources/common/lists/PlainTable.tsx';
import { Choice, InputRow } from '../../../resources/reports/inputs.tsx';
import { useFormat } from '../../ui/format.ts';

const HEADINGS = [
  'fields.company_id',
  ...range(0, AGES.length + 1).map((age) => `debt.ages.${age}`),
  'debt.credit',
  'statements.balance',
];

const figuresOf = ({ aged, credit, balance }: Balance): number[] => [...aged, -credit, balance];

const ORDERS: Record<string, (a: Balance, b: Balance) => number> = {
  overdue: (a, b) => b.overdue - a.overdue || b.balance - a.balance,
  balance: (a, b) => b.balance - a.balance,
  name: () => 0,
};

/** Totals never add two currencies, so each has a table. */
function DebtTable({ rows }: { rows: [Balance, ...Balance[]] }): ReactElement {
  const [translate, format] = [useTranslate(), useFormat()];
  const [{ currency }] = rows;
  const money = (amount: number): string => (amount ? format.money(amount, currency) : '–');
  const totals = figuresOf(rows[0]).map((_, column) => sum(rows.map((row) => nth(figuresOf(row), column))));
  const overdue = sum(rows.map((row) => row.overdue));
  const rowOf = (row: Balance): ReactNode[] => [
    <>
      <TextLink to={accountPath(row.company_id, currency)}>{row.name}</TextLink>{' '}
      {row.credit_limit !== null && row.balance > row.credit_limit && (
        <Chip size="small" color="warning" label={translate('debt.over_limit')} />
      )}
      {row.overdue > 0 && (
        <Box sx={{ display: 'none', color: 'text.secondary', [ON_PHONE]: { display: 'block' } }}>
          {translate('statements.states.overdue')}: {money(row.overdue)}
        </Box>
      )}
    </>,
    ...figuresOf(row).map(money),
  ];
  const total = [translate('statements.total'), ...totals.map(money)].map((text) => (
    <strong key={text}>{text}</strong>
  ));
  return (
    <>
      <Amounts
        currency={currency}
        amounts={[
          ['debt.owed', sum(rows.flatMap(({ aged }) => aged))],
          ['statements.states.overdue', overdue, overdue > 0],
          ['debt.credit', sum(rows.map(({ credit }) => credit))],
        ]}
      />
      <Card sx={{ overflowX: 'auto', ...withoutOnPhone(2, 3, 4, 5, 6, 7) }}>
        <PlainTable headings={HEADINGS} rows={[...rows.map(rowOf), total]} numericFrom={1} />
      </Card>
    </>
  );
}

export function AgedDebt(): ReactElement {
  const translate = useTranslate();
  const [{ by = 'overdue' }, change] = useUrlState();
  const [typed, setTyped] = useState('');
  const query = useQuery({
    queryKey: ['statements', 'aged_debt'],
    queryFn: () => call('GET /aged_debt'),
    meta: { tables: BOOKS },
  });
  const orders = [
    ['overdue', 'statements.states.overdue'],
    ['balance', 'statements.balance'],
    ['name', 'fields.name'],
  ] as const;
  function tables(all: Balance[]): ReactNode {
    const rows = all
      .filter(({ name }) => name.toLowerCase().includes(typed.trim().toLowerCase()))
      .toSorted(ORDERS[by]);
    if (rows.length > 0)
      return [...groupBy(rows, ({ currency }) => currency)].map(([currency, some]) => (
        <DebtTable key={currency} rows={some} />
      ));
    return (
      <Card>
        <EmptyState text={translate(typed ? 'common.no_matches' : 'debt.none')} />
      </Card>
    );
  }
  return (
    <>
      <InputRow>
        <SearchField value={typed} onChange={setTyped} />
        <Choice
          label="debt.order"
          value={by}
          options={orders.map(([id, key]) => ({ id, name: translate(key) }))}
          onChange={(chosen) => change({ by: chosen })}
        />
        <Box sx={{ ml: 'auto' }}>
          <ExportMenu
            file={(format) => callRaw('GET /aged_debt/export', { query: { format } })}
            name="aged-debt"
            disabled={!query.data?.length}
          />
        </Box>
      </InputRow>
      <Loaded query={query}>{tables}</Loaded>
    </>
  );
}
