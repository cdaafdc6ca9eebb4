import { Card, Chip } from '@mui/material';
import type { ComponentProps, ReactElement } from 'react';
import { useGetOne, useTranslate } from 'react-admin';
import { useParams } from 'react-router';
import { BOOKS } from '../../dataProviders/billing.ts';
import { call } from '../../dataProviders/http.ts';
import type { Payment } from '../../domain/entities/payment.ts';
import { useFormat } from '../../src/ui/format.ts';
import { accountPath, billingPath, statementPath } from '../billing/BillingFrame.tsx';
import { TextLink } from '../billing/parts.tsx';
import { CommandDialog } from '../common/commands/CommandDialog.tsx';
import { DialogButton } from '../common/commands/DialogButton.tsx';
import { Explanation } from '../common/commands/Explanation.tsx';
import { useLabels } from '../common/fields/labels.ts';
import { Facts } from '../common/layout/Facts.tsx';
import { Loaded } from '../common/layout/Loaded.tsx';
import { Page } from '../common/layout/Page.tsx';
import { joined } from '../orders/wordsOf.ts';
import { PaymentDialog, RECORDING } from './PaymentDialog.tsx';
import { WordsInputs } from './PaymentInputs.tsx';
import type { NamedPayment } from './PaymentList.tsx';

function Actions({ payment }: { payment: Payment }): ReactElement {
  const { id, kind, amount, unallocated, currency, method, reference, note, version, reversed_at } = payment;
  const params = { id };
  const refund = { kind: 'refund', payment_id: id, amount: unallocated || amount, method } as const;
  return (
    <>
      <DialogButton
        label="ra.action.edit"
        dialog={(onClose) => (
          <CommandDialog
            {...RECORDING}
            title="ra.action.edit"
            failed="common.update_failed"
            defaultValues={{ reference, note }}
            command={(words) =>
              call('PUT /payments/{id}', { params, body: { payment: { ...words, version } } })
            }
            onClose={onClose}
          >
            <WordsInputs />
          </CommandDialog>
        )}
      />
      {kind === 'payment' && !reversed_at && (
        <DialogButton
          label="payments.record.refund"
          dialog={(onClose) => <PaymentDialog payment={refund} currency={currency} onClose={onClose} />}
        />
      )}
      {kind !== 'cash_held' && !reversed_at && (
        <DialogButton
          label="payments.reverse"
          variant="outlined"
          dialog={(onClose) => (
            <CommandDialog
              title="payments.reverse"
              action="payments.reverse"
              done="payments.reversed"
              failed="payments.reverse_failed"
              changes={BOOKS}
              command={() => call('DELETE /payments/{id}', { params })}
              onClose={onClose}
              destructive
            >
              <Explanation text="payments.help.reverse" />
            </CommandDialog>
          )}
        />
      )}
    </>
  );
}

function Shown({ payment }: { payment: NamedPayment }): ReactElement {
  const [translate, format] = [useTranslate(), useFormat()];
  const labels = useLabels('payments');
  const { kind, amount, currency, company_id, statement_id, method, unallocated, reversed_at } = payment;
  const facts: ComponentProps<typeof Facts>['facts'] = [
    company_id
      ? [
          'fields.company_id',
          <TextLink key="company" to={accountPath(company_id, currency)}>
            {payment.company_name}
          </TextLink>,
        ]
      : ['fields.user_id', payment.user_name],
    ['resources.payments.fields.paid_on', format.plainDate(payment.paid_on)],
    ['resources.payments.fields.method', method && labels.choice(method)],
    [
      'resources.payments.fields.statement_numbers',
      statement_id && (
        <TextLink key="statement" to={statementPath(statement_id)}>
          {payment.statement_numbers}
        </TextLink>
      ),
    ],
    ['resources.payments.fields.unallocated', unallocated ? format.money(unallocated, currency) : null],
    ['statements.reference', payment.reference],
    ['choices.note', payment.note],
    ['payments.recorded', joined([format.dateTime(payment.created_at), payment.recorder_name])],
    ['payments.reversed', reversed_at && joined([format.dateTime(reversed_at), payment.reverser_name])],
  ];
  return (
    <Page
      parent={{ label: translate('billing.tabs.payments'), to: billingPath('payments') }}
      title={`${labels.choice(kind)} · ${format.money(amount, currency)}`}
      badge={reversed_at && <Chip size="small" label={translate('payments.reversed')} />}
      actions={<Actions payment={payment} />}
    >
      <Card sx={{ p: 2, maxWidth: 880 }}>
        <Facts facts={facts} />
      </Card>
    </Page>
  );
}

export function PaymentPage(): ReactElement {
  const query = useGetOne<NamedPayment>(
    'payments',
    { id: Number(useParams().id) },
    { meta: { tables: BOOKS } },
  );
  return <Loaded query={query}>{(payment) => <Shown payment={payment} />}</Loaded>;
}
