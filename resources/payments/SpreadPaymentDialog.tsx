import { Typography } from '@mui/material';
import { skipToken, useQuery } from '@tanstack/react-query';
import type { ReactElement, ReactNode } from 'react';
import { useCallback, useEffect } from 'react';
import { AutocompleteInput, required, useTranslate } from 'react-admin';
import type { FieldValues } from 'react-hook-form';
import { useFormContext, useWatch } from 'react-hook-form';
import { useCity } from '../../dataProviders/cities.ts';
import { call } from '../../dataProviders/http.ts';
import type { Statement } from '../../domain/billing/statements.ts';
import { sum } from '../../domain/collections/lists.ts';
import { useFormat } from '../../src/ui/format.ts';
import { CommandDialog } from '../common/commands/CommandDialog.tsx';
import { AmountInput } from '../common/inputs/AmountInput.tsx';
import { Loaded } from '../common/layout/Loaded.tsx';
import { PlainTable } from '../common/lists/PlainTable.tsx';
import { useAllNamed } from '../reports/inputs.tsx';
import { RECORDING } from './PaymentDialog.tsx';
import { PaymentInputs, paymentDefaults } from './PaymentInputs.tsx';

/** By statement id, with a letter before it so that the form keeps an object. */
type Shares = Record<string, number | null>;

const keyOf = ({ id }: { id: number }): string => `s${id}`;

/** An invoice for just this amount takes it. Otherwise the longest due are paid first. */
function shareOut(amount: number, invoices: readonly Statement[]): Shares {
  const exact = invoices.find(({ balance }) => balance === amount);
  let left = amount;
  return Object.fromEntries(
    invoices.map((invoice) => {
      const share = exact && exact !== invoice ? 0 : Math.min(left, invoice.balance);
      left -= share;
      return [keyOf(invoice), share || null];
    }),
  );
}

function Invoices({ invoices, currency }: { invoices: Statement[]; currency: string }): ReactElement {
  const [translate, format] = [useTranslate(), useFormat()];
  const { setValue } = useFormContext();
  const amount = Number(useWatch({ name: 'amount' })) || 0;
  const shares: Shares = useWatch({ name: 'shares' }) ?? {};
  useEffect(() => setValue('shares', shareOut(amount, invoices)), [amount, invoices, setValue]);
  const left = amount - sum(Object.values(shares).map((share) => share || 0));
  const rowOf = (invoice: Statement): ReactNode[] => [
    invoice.number,
    invoice.due_on && format.plainDate(invoice.due_on),
    format.money(invoice.balance, currency),
    <AmountInput
      key={invoice.id}
      source={`shares.${keyOf(invoice)}`}
      label={invoice.number}
      currency={currency}
      helperText={false}
      sx={{ width: 150, my: 0 }}
    />,
  ];
  return (
    <>
      {invoices.length > 0 && (
        <PlainTable
          headings={['statements.kinds.invoice', 'statements.due_on', 'statements.balance', 'payments.share']}
          rows={invoices.map(rowOf)}
          numericFrom={2}
        />
      )}
      {left !== 0 && (
        <Typography role="status" color={left < 0 ? 'error' : 'textSecondary'} sx={{ mt: 1.5 }}>
          {translate(left < 0 ? 'payments.shared_too_much' : 'payments.left_as_credit', {
            amount: format.money(Math.abs(left), currency),
          })}
        </Typography>
      )}
    </>
  );
}

function Inputs({ isChosen, currency: named }: { isChosen: boolean; currency?: string }): ReactElement {
  const party_id: number | undefined = useWatch({ name: 'company_id' }) ?? undefined;
  const companies = useAllNamed('companies', {});
  const usual = useCity(companies.find(({ id }) => id === party_id)?.city_id)?.currency;
  const currency = named ?? usual ?? '';
  const filter = {
    party: 'company',
    party_id,
    state: 'unpaid',
    sort_by: 'due_on',
    sort_order: 'asc',
  } as const;
  const query = useQuery({
    queryKey: ['statements', filter],
    queryFn: party_id ? () => call('GET /statements', { query: filter }) : skipToken,
    select: useCallback((all: Statement[]) => all.filter((each) => each.currency === currency), [currency]),
  });
  return (
    <>
      {!isChosen && (
        <AutocompleteInput
          source="company_id"
          label="fields.company_id"
          choices={companies}
          translateChoice={false}
          validate={required()}
          autoFocus
        />
      )}
      {party_id && (
        <>
          <PaymentInputs currency={currency} />
          <Loaded query={query}>{(invoices) => <Invoices invoices={invoices} currency={currency} />}</Loaded>
        </>
      )}
    </>
  );
}

/** One payment from a company, across any of its invoices. */
export function SpreadPaymentDialog({
  companyId,
  currency,
  onClose,
}: {
  companyId?: number;
  currency?: string;
  onClose: () => void;
}): ReactElement {
  function record({ shares, amount, ...fields }: FieldValues): Promise<unknown> {
    const allocations = Object.entries((shares ?? {}) as Shares).flatMap(([key, share]) =>
      share ? { statement_id: Number(key.slice(1)), amount: share } : [],
    );
    return call('POST /payments', { body: { payment: { ...fields, amount, currency, allocations } } });
  }
  return (
    <CommandDialog
      {...RECORDING}
      title="payments.record.payment"
      defaultValues={{ ...paymentDefaults(useCity(null)?.time_zone), company_id: companyId }}
      command={record}
      onClose={onClose}
    >
      <Inputs isChosen={Boolean(companyId)} currency={currency} />
    </CommandDialog>
  );
}
