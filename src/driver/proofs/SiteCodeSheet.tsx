import type { ReactElement } from 'react';
import { useUi } from '../../ui/UiContext.ts';
import { useTask } from '../parts/Action.tsx';
import { Sheet } from '../parts/Sheet.tsx';
import { makeFor } from '../route/steps.ts';
import type { DriverReport } from '../state/outbox.ts';
import { record, verify } from '../state/record.ts';
import { CodeInput } from './CodeInput.tsx';
import type { SheetProps } from './proofForm.ts';

/** Scanning the code that hangs at the site is the arrival. */
export function SiteCodeSheet({ day, visit, onClose, onDone }: SheetProps): ReactElement {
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
    // One check is enough. The code is recorded with the rest, so that the phone knows of it at once.
    await verify(proofs.slice(0, 1));
    await record([...proofs, ...makeFor(day, visit, 'arrived')]);
    onDone();
  }
  return (
    <Sheet title={translate('driver.scan_site')} onClose={onClose}>
      <CodeInput startsScanning onCode={(text) => isBusy || run(() => arrive(text))} />
      {failure}
    </Sheet>
  );
}
