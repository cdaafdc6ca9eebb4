import type { ReactElement } from 'react';
import { useState } from 'react';
import type { Payslip } from '../../../domain/billing/payRuns.ts';
import { useUi } from '../../ui/UiContext.ts';
import { Sheet } from '../parts/Sheet.tsx';
import { call } from '../state/api.ts';
import { keep, phone, usePhone } from '../state/phone.ts';
import { PayslipSheet, PayslipSummary } from './PayslipSheet.tsx';
import { useFetched } from './useFetched.tsx';
import './pay.css';

const KEPT = 12;

async function fetchPayslips(): Promise<Payslip[]> {
  const asker = phone().session?.id;
  const payslips = await call('GET /api/mobile/v1/payslips');
  // Someone else may have signed in meanwhile. A full phone still shows them.
  if (phone().session?.id === asker) await keep({ payslips: payslips.slice(0, KEPT) }).catch(() => undefined);
  return payslips;
}

export default function PayslipsSheet({ onClose }: { onClose: () => void }): ReactElement {
  const { translate } = useUi();
  const { payslips: kept } = usePhone();
  const { fetched, notice } = useFetched(fetchPayslips);
  const [open, setOpen] = useState<Payslip>();
  const payslips = fetched ?? kept ?? [];
  return (
    <Sheet title={translate('driver.pay.title')} onClose={onClose}>
      {fetched?.length === 0 && <p className="muted">{translate('driver.pay.none')}</p>}
      {notice}
      {!fetched && payslips.length > 0 && <p className="muted">{translate('driver.pay.as_last_seen')}</p>}
      {payslips.length > 0 && (
        <ul className="card list">
          {payslips.map((payslip) => (
            <li key={payslip.id}>
              <button type="button" className="stop" onClick={() => setOpen(payslip)}>
                <PayslipSummary payslip={payslip} />
              </button>
            </li>
          ))}
        </ul>
      )}
      {open && <PayslipSheet payslip={open} onClose={() => setOpen(undefined)} />}
    </Sheet>
  );
}
