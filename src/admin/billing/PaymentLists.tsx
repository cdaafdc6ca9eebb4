import { Alert, Box, Button, Card, Typography } from '@mui/material';
import { useQuery } from '@tanstack/react-query';
import type { ReactElement, ReactNode } from 'react';
import { useState } from 'react';
import { BooleanInput, required, useStore, useTranslate } from 'react-admin';
import { useWatch } from 'react-hook-form';
import { BOOKS } from '../../../dataProviders/billing.ts';
import { useCity } from '../../../dataProviders/cities.ts';
import { call, callRaw } from '../../../dataProviders/http.ts';
import type { OwedPayslip, Payee, PaymentList } from '../../../domain/billing/payRuns.ts';
import { sum } from '../../../domain/collections/lists.ts';
import { TextLink } from '../../../resources/billing/parts.tsx';
import { CommandDialog } from '../../../resources/common/commands/CommandDialog.tsx';
import { saveFile } from '../../../resources/common/commands/saveFile.ts';
import { useCommand } from '../../../resources/common/commands/useCommand.ts';
import { DateInput } from '../../../resources/common/dates/DateInput.tsx';
import { todayIn } from '../../../resources/common/dates/todayIn.ts';
import { Loaded } from '../../../resources/common/layout/Loaded.tsx';
import { PlainTable } from '../../../resources/common/lists/PlainTable.tsx';
import { useFormat } from '../../ui/format.ts';

const payslipsOf = (drivers: readonly Payee[]): OwedPayslip[] => drivers.flatMap(({ payslips }) => payslips);
const totalOf = (owed: readonly { amount: number }[]): number => sum(owed.map(({ amount }) => amount));

interface PaidProps {
  currency: string;
  /** Those in the bank's file, and those that it leaves out. */
  listed: OwedPayslip[];
  unlisted: OwedPayslip[];
  onPaid: () => void;
  onClose: () => void;
}

function PaidTotal({ currency, listed, unlisted }: PaidProps): ReactElement {
  const [translate, format] = [useTranslate(), useFormat()];
  const all = useWatch({ name: 'with_unlisted' }) ? [...listed, ...unlisted] : listed;
  return (
    <Typography sx={{ mb: 1 }}>
      {translate('pay_list.confirm', { count: all.length, amount: format.money(totalOf(all), currency) })}
    </Typography>
  );
}

function PaidDialog(props: PaidProps): ReactElement {
  // The list may change behind the dialog, which goes by what it first showed.
  const [seen] = useState(props);
  const { listed, unlisted } = seen;
  return (
    <CommandDialog
      title="pay_list.mark"
      action="pay_list.mark"
      done="payments.recorded"
      failed="payments.failed"
      changes={BOOKS}
      defaultValues={{
        paid_on: todayIn(useCity(null)?.time_zone ?? 'UTC'),
        with_unlisted: listed.length === 0,
      }}
      command={({ paid_on, with_unlisted }) =>
        call('POST /payment_lists/paid', {
          body: { paid_on, payslips: with_unlisted ? [...listed, ...unlisted] : listed },
        }).then(props.onPaid)
      }
      onClose={props.onClose}
    >
      <PaidTotal {...seen} />
      <DateInput source="paid_on" label="resources.payments.fields.paid_on" validate={required()} />
      {unlisted.length > 0 && (
        <BooleanInput source="with_unlisted" label="pay_list.with_unlisted" readOnly={listed.length === 0} />
      )}
    </CommandDialog>
  );
}

function Payees({ list: { drivers, currency } }: { list: PaymentList }): ReactElement {
  const format = useFormat();
  return (
    <PlainTable
      headings={[
        'fields.name',
        'fields.bank_account',
        'statements.reference',
        'resources.payments.fields.amount',
      ]}
      rows={drivers.map(({ name, bank_account, bank_code, reference, amount }) => [
        name,
        [bank_code, bank_account].filter(Boolean).join(' · ') || '–',
        reference,
        format.money(amount, currency),
      ])}
      numericFrom={3}
    />
  );
}

function List({ list }: { list: PaymentList }): ReactElement {
  const [translate, format] = [useTranslate(), useFormat()];
  const { currency, version, drivers } = list;
  const [isOpen, setOpen] = useState(false);
  const [isMarking, setMarking] = useState(false);
  // The bank pays the file that it was given, so that is what gets marked, though more was issued since.
  const [kept, keep] = useStore<OwedPayslip[]>(`paymentList.${currency}`);
  const lacking = drivers.filter(({ has_account }) => !has_account);
  const current = payslipsOf(drivers.filter(({ has_account }) => has_account));
  const openIds = new Set(payslipsOf(drivers).map(({ statement_id }) => statement_id));
  const downloaded = kept?.filter(({ statement_id }) => openIds.has(statement_id)) ?? [];
  const listed = downloaded.length > 0 ? downloaded : current;
  const download = useCommand(
    () =>
      saveFile(
        callRaw('GET /payment_lists/export', { query: { currency, version } }),
        'payment-list.csv',
      ).then(() => keep(current)),
    { failed: 'common.export_failed' },
  );
  return (
    <Card component="section" aria-label={translate('pay_list.title')} sx={{ overflowX: 'auto' }}>
      <Box sx={{ p: 2, display: 'grid', gap: 1.5 }}>
        <Box sx={{ display: 'flex', flexWrap: 'wrap', alignItems: 'center', gap: 1 }}>
          <Box sx={{ mr: 'auto' }}>
            <Typography component="h2" sx={{ fontWeight: 650 }}>
              {translate('pay_list.title')}
            </Typography>
            <Typography color="textSecondary">
              {translate('pay_list.owed', {
                smart_count: drivers.length,
                amount: format.money(totalOf(drivers), currency),
              })}
            </Typography>
          </Box>
          <Button color="secondary" aria-expanded={isOpen} onClick={() => setOpen(!isOpen)}>
            {translate(isOpen ? 'pay_list.hide' : 'pay_list.show')}
          </Button>
          <Button
            variant="outlined"
            disabled={current.length === 0}
            loading={download.isPending}
            onClick={() => download.mutate()}
          >
            {translate('pay_list.download')}
          </Button>
          <Button variant="contained" onClick={() => setMarking(true)}>
            {translate('pay_list.mark')}
          </Button>
        </Box>
        {lacking.length > 0 && (
          <Alert severity="warning">
            {translate('pay_list.lacking')}{' '}
            {lacking.map(({ user_id, name }, place) => (
              <span key={user_id}>
                {place > 0 && ', '}
                <TextLink to={`/admin/drivers/${user_id}?tab=pay`}>{name}</TextLink>
              </span>
            ))}
          </Alert>
        )}
        {JSON.stringify(listed) !== JSON.stringify(current) && (
          <Alert severity="info">
            {translate('pay_list.changed', { amount: format.money(totalOf(listed), currency) })}
          </Alert>
        )}
      </Box>
      {isOpen && <Payees list={list} />}
      {isMarking && (
        <PaidDialog
          currency={currency}
          listed={listed}
          unlisted={payslipsOf(lacking).filter(
            ({ statement_id }) => !listed.some((each) => each.statement_id === statement_id),
          )}
          onPaid={() => keep([])}
          onClose={() => setMarking(false)}
        />
      )}
    </Card>
  );
}

/** What drivers are owed, for the bank. It shows only while something is. */
export function PaymentLists(): ReactNode {
  const query = useQuery({
    queryKey: ['statements', 'payment_lists'],
    queryFn: () => call('GET /payment_lists'),
    meta: { tables: [...BOOKS, 'users'] },
  });
  return (
    <Loaded query={query}>{(lists) => lists.map((list) => <List key={list.currency} list={list} />)}</Loaded>
  );
}
