import type { ReactElement } from 'react';
import { BOOKS } from '../../dataProviders/billing.ts';
import { useCity } from '../../dataProviders/cities.ts';
import { call } from '../../dataProviders/http.ts';
import type { Body } from '../../domain/api/calls.ts';
import { CommandDialog } from '../common/commands/CommandDialog.tsx';
import { Explanation } from '../common/commands/Explanation.tsx';
import { PaymentInputs, paymentDefaults } from './PaymentInputs.tsx';

type NewPayment = Body<'POST /payments'>['payment'];

export const RECORDING = {
  action: 'ra.action.save',
  done: 'common.saved',
  failed: 'payments.failed',
  changes: BOOKS,
};

/** A payment, refund, payout or write-off whose account is known. `payment` has that, and the amount to start from. */
export function PaymentDialog({
  payment,
  currency,
  onClose,
}: {
  payment: NewPayment;
  currency: string;
  onClose: () => void;
}): ReactElement {
  const { kind = 'payment' } = payment;
  return (
    <CommandDialog
      {...RECORDING}
      title={`payments.record.${kind}`}
      defaultValues={{ ...paymentDefaults(useCity(null)?.time_zone), ...payment }}
      command={(values) => call('POST /payments', { body: { payment: values as NewPayment } })}
      onClose={onClose}
    >
      <Explanation text={`payments.help.${kind}`} />
      <PaymentInputs currency={currency} hasMethod={kind !== 'write_off'} />
    </CommandDialog>
  );
}
