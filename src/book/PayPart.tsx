import type { ReactElement } from 'react';
import type { PublicBookingInput, PublicPage } from '../../domain/booking/publicBookings.ts';
import { useFormat } from '../ui/format.ts';
import { useUi } from '../ui/UiContext.ts';
import { Choice } from './Field.tsx';

interface Props {
  page: PublicPage;
  payment: PublicBookingInput['payment'];
  onChange: (payment: PublicBookingInput['payment']) => void;
}

export function PayPart({ page, payment, onChange }: Props): ReactElement {
  const { translate } = useUi();
  const format = useFormat();
  const { payments, free_cancel_minutes, late_refund_percent: percent, terms } = page;
  const time = format.duration(free_cancel_minutes * 60);
  const isFree = payment === 'collection' || percent === 100;
  return (
    <>
      {payments.map((each) => (
        <Choice
          key={each}
          name="payment"
          label={translate(`book.payments.${each}`)}
          checked={each === payment}
          onChange={() => onChange(each)}
        />
      ))}
      <small>{translate(isFree ? 'book.cancel_free' : 'book.cancel_rule', { time, percent })}</small>
      {terms && (
        <details>
          <summary>{translate('book.terms')}</summary>
          <p>{terms}</p>
        </details>
      )}
    </>
  );
}
