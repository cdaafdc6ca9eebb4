import { Alert } from '@mui/material';
import type { UseQueryResult } from '@tanstack/react-query';
import { keepPreviousData, skipToken, useQuery } from '@tanstack/react-query';
import type { ComponentProps, ReactElement, ReactNode } from 'react';
import { useState } from 'react';
import { useTranslate } from 'react-admin';
import { mayI } from '../../dataProviders/authProvider.ts';
import { BOOKS, callPage } from '../../dataProviders/billing.ts';
import { call } from '../../dataProviders/http.ts';
import { queryText } from '../../dataProviders/reports.ts';
import type { CompanyAccount as Account, AccountEntry } from '../../domain/billing/accounts.ts';
import { creditUsedBy } from '../../domain/billing/creditLimit.ts';
import { useFormat } from '../../src/ui/format.ts';
import { DialogButton } from '../common/commands/DialogButton.tsx';
import { EmptyState } from '../common/layout/EmptyState.tsx';
import { Loaded } from '../common/layout/Loaded.tsx';
import { Pager } from '../common/lists/Pager.tsx';
import { PlainTable } from '../common/lists/PlainTable.tsx';
import { PaymentDialog } from '../payments/PaymentDialog.tsx';
import { SpreadPaymentDialog } from '../payments/SpreadPaymentDialog.tsx';
import { Section } from '../reports/figures.tsx';
import { EntryName } from './EntryName.tsx';
import { Amounts, TextLink } from './parts.tsx';
import { StatementList } from './StatementList.tsx';

const PAGE_SIZE = 15;

function Entries({ account: { company_id: id, currency } }: { account: Account }): ReactElement {
  const [translate, format] = [useTranslate(), useFormat()];
  const [page, setPage] = useState(0);
  const query = useQuery({
    queryKey: ['statements', 'entries', id, currency, page],
    queryFn: () =>
      callPage('GET /companies/{id}/account/entries', {
        params: { id },
        query: { currency, page: page + 1, per_page: PAGE_SIZE },
      }),
    placeholderData: keepPreviousData,
    meta: { tables: BOOKS },
  });
  const rowOf = (entry: AccountEntry): ReactNode[] => [
    format.plainDate(entry.day),
    <EntryName key="name" entry={entry} />,
    format.money(entry.amount, currency),
    format.money(entry.balance, currency),
  ];
  return (
    <Section title={translate('debt.entries')}>
      <Loaded query={query}>
        {({ rows, total }) =>
          total === 0 ? (
            <EmptyState text={translate('debt.no_entries')} />
          ) : (
            <>
              <PlainTable
                headings={['people.day', 'statements.item', 'orders.money.amount', 'statements.balance']}
                rows={rows.map(rowOf)}
                numericFrom={2}
              />
              <Pager count={total} page={page} size={PAGE_SIZE} onPage={setPage} />
            </>
          )
        }
      </Loaded>
    </Section>
  );
}

export function AccountActions({ account }: { account: Account }): ReactNode {
  const { company_id, currency, credit, cash_owed } = account;
  if (!mayI('payments', 'create')) return null;
  const whose = { company_id, currency };
  return (
    <>
      {credit > 0 && (
        <DialogButton
          label="payments.record.refund"
          dialog={(onClose) => (
            <PaymentDialog
              payment={{ ...whose, kind: 'refund', amount: credit }}
              currency={currency}
              onClose={onClose}
            />
          )}
        />
      )}
      {cash_owed > 0 && (
        <DialogButton
          label="payments.record.payout"
          variant="outlined"
          dialog={(onClose) => (
            <PaymentDialog
              payment={{ ...whose, kind: 'payout', amount: cash_owed }}
              currency={currency}
              onClose={onClose}
            />
          )}
        />
      )}
      <DialogButton
        label="payments.record.payment"
        variant="contained"
        dialog={(onClose) => (
          <SpreadPaymentDialog companyId={company_id} currency={currency} onClose={onClose} />
        )}
      />
    </>
  );
}

export const useAccount = (id: number | undefined, currency?: string): UseQueryResult<Account> =>
  useQuery({
    queryKey: ['statements', 'account', id, currency],
    queryFn: id
      ? () => call('GET /companies/{id}/account', { params: { id }, query: { currency } })
      : skipToken,
    meta: { tables: BOOKS },
  });

/** What a company owes and is owed, its invoices, and every entry that led there. */
export function CompanyAccount({ account }: { account: Account }): ReactElement {
  const [translate, format] = [useTranslate(), useFormat()];
  const { company_id, currency, balance, overdue, credit, unbilled, cash_owed, credit_limit } = account;
  const amounts: ComponentProps<typeof Amounts>['amounts'] = [
    [balance < 0 ? 'statements.states.in_credit' : 'statements.balance', Math.abs(balance)],
    ['statements.states.overdue', overdue, overdue > 0],
    ['debt.unbilled', unbilled],
  ];
  if (credit > 0 && credit !== -balance) amounts.push(['debt.credit', credit]);
  if (cash_owed > 0) amounts.push(['debt.cash_owed', cash_owed]);
  if (credit_limit !== null) amounts.push(['fields.credit_limit', credit_limit]);
  return (
    <>
      <Amounts amounts={amounts} currency={currency} />
      {credit_limit !== null && creditUsedBy(account) > credit_limit && (
        <Alert severity="warning">
          {translate('orders.create.over_limit_by', {
            used: format.money(creditUsedBy(account), currency),
            limit: format.money(credit_limit, currency),
          })}
        </Alert>
      )}
      {account.other_balances.map((other) => (
        <Alert key={other.currency} severity="info">
          <TextLink to={`?${queryText({ id: company_id, currency: other.currency })}`}>
            {translate('debt.other_balance', { amount: format.money(other.balance, other.currency) })}
          </TextLink>
        </Alert>
      ))}
      <StatementList party="company" id={company_id} />
      <Entries account={account} />
    </>
  );
}
