import type { ReactElement } from 'react';
import type { PublicQuote } from '../../domain/booking/publicBookings.ts';
import { useFormat } from '../ui/format.ts';
import { useUi } from '../ui/UiContext.ts';

type Summed = Pick<PublicQuote, 'total' | 'tax' | 'currency' | 'job_at' | 'window_start_at' | 'deadline_at'>;

interface Props {
  of: Summed;
  zone: string;
  /** Above the times, each as the key of its name and its value. */
  more: [string, string | null][];
}

export function Summary({
  of: { total, tax, currency, job_at, window_start_at, deadline_at },
  zone,
  more,
}: Props): ReactElement {
  const { translate } = useUi();
  const format = useFormat();
  const end = window_start_at ? format.time(deadline_at, zone) : format.moment(deadline_at, zone);
  const facts: Props['more'] = [
    ...more,
    ['book.collected', translate('book.from_time', { time: format.moment(job_at, zone) })],
    [
      'book.delivered',
      window_start_at
        ? `${format.moment(window_start_at, zone)} – ${end}`
        : translate('book.by_time', { time: end }),
    ],
  ];
  return (
    <dl>
      {facts.map(
        ([name, value]) =>
          value && (
            <div key={name}>
              <dt>{translate(name)}</dt>
              <dd>{value}</dd>
            </div>
          ),
      )}
      <div className="total">
        <dt>{translate('book.price')}</dt>
        <dd>
          {format.money(total, currency)}
          {tax > 0 && <small>{translate('book.with_tax', { tax: format.money(tax, currency) })}</small>}
        </dd>
      </div>
    </dl>
  );
}
