import type { ReactElement } from 'react';
import { useUi } from '../../ui/UiContext.ts';
import { whereAmI } from '../device/useLocation.ts';
import { useTask } from '../parts/Action.tsx';
import { Sheet } from '../parts/Sheet.tsx';
import { stepsUpTo } from '../route/visits.ts';
import type { DriverReport } from '../state/outbox.ts';
import { record } from '../state/sync.ts';
import { CodeInput } from './CodeInput.tsx';
import type { SheetProps } from './proofForm.ts';

/** Scanning the code that hangs at the site is the arrival. */
export function SiteCodeSheet({ visit, onClose }: SheetProps): ReactElement {
  const { translate } = useUi();
  const { run, isBusy, failure } = useTask();
  async function arrive(text: string): Promise<void> {
    const proofs = visit.orderStops.map(
      ({ order, job }): DriverReport => ({
        type: 'proof',
        order_id: order.id,
        job_id: job.id,
        proof: { kind: 'site_code', text },
      }),
    );
    await record([...proofs, ...stepsUpTo(visit, 'pickup_arrived', { location: whereAmI() })]);
    onClose();
  }
  return (
    <Sheet title={translate('driver.scan_site')} onClose={onClose}>
      <CodeInput startsScanning onCode={(text) => isBusy || run(() => arrive(text))} />
      {failure}
    </Sheet>
  );
}
