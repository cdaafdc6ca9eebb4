import type { ReactElement } from 'react';
import { required, TextInput } from 'react-admin';
import { call } from '../../../dataProviders/http.ts';
import { sumOf } from '../../../domain/money/pricing.ts';
import type { MoneyLine } from '../../../domain/orders/moneyLines.ts';
import { CommandDialog } from '../../common/commands/CommandDialog.tsx';
import { AmountInput } from '../../common/inputs/AmountInput.tsx';
import type { OrderDialogProps } from '../dialogs/corrections.tsx';

/** It corrects the last visit at which cash was taken, or else the drop-off. */
export function CorrectCashDialog({
  order: { id, currency },
  taken,
  onClose,
}: OrderDialogProps & { taken: MoneyLine[] }): ReactElement {
  const job_id = taken.at(-1)?.job_id;
  return (
    <CommandDialog
      title="cash.correct"
      action="ra.action.save"
      failed="cash.correct_failed"
      done="common.saved"
      changes={['orders', 'order', 'cash_up']}
      defaultValues={{ amount: sumOf(taken.filter((line) => line.job_id === job_id)) }}
      command={({ amount, reason }) =>
        call('POST /orders/{id}/cash_corrections', {
          params: { id },
          body: { cash_correction: { amount, reason, job_id } },
        })
      }
      onClose={onClose}
    >
      <AmountInput
        source="amount"
        label="cash.really_taken"
        currency={currency}
        validate={required()}
        autoFocus
      />
      <TextInput source="reason" label="orders.reason" helperText="cash.reason_help" validate={required()} />
    </CommandDialog>
  );
}
