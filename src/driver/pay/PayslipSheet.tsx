import type { ReactElement } from 'react';
import type { Payslip, PayslipLines } from '../../../domain/billing/payRuns.ts';
import { useFormat } from '../../ui/format.ts';
import { saveBlob } from '../../ui/saveBlob.ts';
import { useUi } from '../../ui/UiContext.ts';
import { Action } from '../parts/Action.tsx';
import { Sheet } from '../parts/Sheet.tsx';
import { call, fetchFile } from '../state/api.ts';
import { useFetched } from './useFetched.tsx';

/** A statement from before payments were recorded has none. */
function stateOf({ state, due, balance }: Payslip): string | undefined {
  if (state === 'untracked') return undefined;
  if (due < 0) return 'deducted';
  if (balance <= 0) return 'paid';
  return balance < due ? 'part_paid' : 'unpaid';
}

export function PayslipSummary({ payslip }: { payslip: Payslip }): ReactElement {
  const { translate } = useUi();
  const format = useFormat();
  const { number, first_day, last_day, due, balance, currency } = payslip;
  const state = stateOf(payslip);
  return (
    <span className="payslip">
      <span>
        {format.plainDate(first_day)} – {format.plainDate(last_day)}
      </span>
      <strong>{format.money(due, currency)}</strong>
      <span className="muted">{number}</span>
      {state && (
        <span className={`tag ${state}`}>
          {translate(`driver.pay.${state}`, { amount: format.money(balance, currency) })}
        </span>
      )}
    </span>
  );
}

function Lines({ payslip: { days, totals, currency } }: { payslip: PayslipLines }): ReactElement {
  const format = useFormat();
  const row = (key: string | number, label: string, amount: number, isSum = false): ReactElement => (
    <li key={key} className={isSum ? 'pay-line sum' : 'pay-line'}>
      <span>{label}</span>
      <span>{format.money(amount, currency)}</span>
    </li>
  );
  return (
    <>
      <ul className="card">{totals.map(({ label, amount, is_sum }) => row(label, label, amount, is_sum))}</ul>
      {days.map(({ day, amount, lines }) => (
        <details key={day} className="card pay-day" open={days.length === 1}>
          <summary>
            {format.day(day)} <span>{format.money(amount, currency)}</span>
          </summary>
          <ul>{lines.map((line) => row(line.id, line.label, line.amount))}</ul>
        </details>
      ))}
    </>
  );
}

export function PayslipSheet({ payslip, onClose }: { payslip: Payslip; onClose: () => void }): ReactElement {
  const { translate } = useUi();
  const params = { id: payslip.id };
  const { fetched, notice } = useFetched(() => call('GET /api/mobile/v1/payslips/{id}', { params }));
  const save = async (): Promise<void> =>
    saveBlob(await fetchFile('GET /api/mobile/v1/payslips/{id}/pdf', { params }), `${payslip.number}.pdf`);
  return (
    <Sheet
      title={translate('driver.pay.one')}
      onClose={onClose}
      footer={
        <Action look="primary" onPress={save}>
          {translate('driver.pay.pdf')}
        </Action>
      }
    >
      <PayslipSummary payslip={fetched ?? payslip} />
      {notice}
      {fetched && <Lines payslip={fetched} />}
    </Sheet>
  );
}
