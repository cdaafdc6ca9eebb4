import { Box, Chip } from '@mui/material';
import type { ReactElement, ReactNode } from 'react';
import { DataTable, ListBase, useTranslate } from 'react-admin';
import { type Payment, payment } from '../../domain/entities/payment.ts';
import { useFormat } from '../../src/ui/format.ts';
import { BillingFrame } from '../billing/BillingFrame.tsx';
import { DialogButton } from '../common/commands/DialogButton.tsx';
import { useLabels } from '../common/fields/labels.ts';
import { ExportButton } from '../common/lists/ExportButton.tsx';
import { ListFilters } from '../common/lists/ListFilters.tsx';
import { FieldColumn, RecordTable } from '../common/lists/RecordTable.tsx';
import { SpreadPaymentDialog } from './SpreadPaymentDialog.tsx';

export type NamedPayment = Payment & { company_name: string | null; user_name: string | null };

export function PaymentList(): ReactElement {
  const [translate, format] = [useTranslate(), useFormat()];
  const labels = useLabels('payments');
  const record = (
    <DialogButton
      label="payments.record.payment"
      variant="contained"
      dialog={(onClose) => <SpreadPaymentDialog onClose={onClose} />}
    />
  );
  const amountOf = ({ amount, currency, reversed_at }: Payment): ReactNode => (
    <Box component={reversed_at ? 's' : 'span'} sx={{ whiteSpace: 'nowrap' }}>
      {format.money(amount, currency)}
    </Box>
  );
  const kindOf = ({ kind, reversed_at }: Payment): ReactNode => (
    <>
      {labels.choice(kind)} {reversed_at && <Chip size="small" label={translate('payments.reversed')} />}
    </>
  );
  return (
    <ListBase sort={{ field: 'paid_on', order: 'DESC' }} perPage={25}>
      <BillingFrame
        open="payments"
        actions={
          <>
            <ExportButton />
            {record}
          </>
        }
      >
        <ListFilters entity={payment} />
        <RecordTable entity={payment} rowClick={(id) => `/admin/payments/${id}`}>
          <FieldColumn entity={payment} name="paid_on" />
          <DataTable.Col
            source="company_name"
            label="fields.name"
            render={(each: NamedPayment) => each.company_name ?? each.user_name}
          />
          <DataTable.Col source="kind" label="fields.kind" render={kindOf} />
          <FieldColumn entity={payment} name="method" />
          <FieldColumn entity={payment} name="statement_numbers" />
          <FieldColumn entity={payment} name="reference" />
          <DataTable.Col source="amount" label={labels.field('amount')} align="right" render={amountOf} />
        </RecordTable>
      </BillingFrame>
    </ListBase>
  );
}
