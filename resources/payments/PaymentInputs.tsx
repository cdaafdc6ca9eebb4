import type { ReactElement } from 'react';
import { required, SelectInput, TextInput } from 'react-admin';
import { PAYMENT_METHODS } from '../../domain/entities/payment.ts';
import { DateInput } from '../common/dates/DateInput.tsx';
import { todayIn } from '../common/dates/todayIn.ts';
import { useLabels } from '../common/fields/labels.ts';
import { InputGrid } from '../common/forms/RecordInputs.tsx';
import { AmountInput } from '../common/inputs/AmountInput.tsx';

export const paymentDefaults = (zone = 'UTC'): object => ({ method: 'bank', paid_on: todayIn(zone) });

export function WordsInputs(): ReactElement {
  return (
    <>
      <TextInput source="reference" label="statements.reference" />
      <TextInput source="note" label="choices.note" />
    </>
  );
}

/** A write-off moves no money, so it has no method. */
export function PaymentInputs({
  currency,
  hasMethod = true,
}: {
  currency: string;
  hasMethod?: boolean;
}): ReactElement {
  const labels = useLabels('payments');
  return (
    <InputGrid>
      <AmountInput
        source="amount"
        label={labels.field('amount')}
        currency={currency}
        validate={required()}
        autoFocus
      />
      <DateInput source="paid_on" label={labels.field('paid_on')} validate={required()} />
      {hasMethod && (
        <SelectInput
          source="method"
          label={labels.field('method')}
          choices={PAYMENT_METHODS.map((id) => ({ id, name: labels.choice(id) }))}
          translateChoice={false}
          validate={required()}
        />
      )}
      <WordsInputs />
    </InputGrid>
  );
}
