import { Alert, Link } from '@mui/material';
import type { ComponentType, ReactElement } from 'react';
import { useTranslate } from 'react-admin';
import { mayI } from '../../../dataProviders/authProvider.ts';
import type { Order } from '../../../domain/entities/order.ts';
import type { Job } from '../../../domain/orders/parts.ts';
import type { Instant } from '../../../domain/time/instants.ts';
import { useFormat } from '../../../src/ui/format.ts';
import { DialogButton } from '../../common/commands/DialogButton.tsx';
import { Facts } from '../../common/layout/Facts.tsx';
import { AddressDialog } from '../dialogs/AddressDialog.tsx';
import { type JobDialogProps, NoteDialog, WindowDialog } from '../dialogs/corrections.tsx';
import { ProofButtons } from '../proofs/ProofButtons.tsx';
import { addressOf, contactName, visitTimeLabel } from '../wordsOf.ts';
import { DoorNote } from './DoorNote.tsx';
import { mayCorrect } from './mayCorrect.ts';
import { OrderPanel } from './OrderPanel.tsx';

function JobButtons({ order, job }: { order: Order; job: Job }): ReactElement {
  const button = (label: string, Form: ComponentType<JobDialogProps>): ReactElement => (
    <DialogButton label={label} dialog={(onClose) => <Form order={order} job={job} onClose={onClose} />} />
  );
  return (
    <>
      {button('orders.edit_address', AddressDialog)}
      {button('orders.edit_window', WindowDialog)}
      {button('orders.edit_note', NoteDialog)}
    </>
  );
}

const TITLES = { pickup: 'orders.pickup', delivery: 'orders.drop_off', return: 'runs.kinds.return' };

/** One visit: the pickup, the drop-off, or a leg added on the way. */
export function JobPanel({ order, job }: { order: Order; job: Job }): ReactElement {
  const translate = useTranslate();
  const format = useFormat();
  const at = (instant: Instant | null): string | null => instant && format.moment(instant, order.time_zone);
  const mayEdit = job.main && job.status === 'pending' && mayCorrect(order);
  const eta = job.kind === 'delivery' ? order.eta_at : job.kind === 'pickup' ? order.pickup_eta_at : null;
  const hasWindow = job.window_start_at || job.window_end_at;
  return (
    <OrderPanel
      title={job.kind === 'pickup' && !job.main ? 'orders.handover' : TITLES[job.kind]}
      actions={
        <>
          {mayEdit && <JobButtons order={order} job={job} />}
          <ProofButtons order={order} job={job} />
        </>
      }
    >
      {!job.location && order.live && (
        <Alert severity="error">{translate('orders.geo.coordinates_unresolved')}</Alert>
      )}
      {job.location && order.live && job.main && job.kind === 'delivery' && order.geo_warnings.length > 0 && (
        <Alert severity="warning">
          {order.geo_warnings.map((warning) => translate(`addresses.warnings.${warning}`)).join(', ')}
        </Alert>
      )}
      <Facts
        facts={[
          ['fields.address_line_1', addressOf(job)],
          ['fields.name', contactName(job)],
          ['fields.phone', job.phone && <Link href={`tel:${job.phone}`}>{job.phone}</Link>],
          ['fields.email', job.email],
          [
            'orders.window',
            hasWindow && `${at(job.window_start_at) ?? '…'} – ${at(job.window_end_at) ?? '…'}`,
          ],
          [visitTimeLabel(job), job.main && job.status === 'pending' && format.minutes(job.service_seconds)],
          [
            'orders.expected',
            job.status === 'pending' && eta && translate('orders.estimate', { value: at(eta) }),
          ],
          ['orders.done_at', at(job.done_at)],
          ['orders.attempts', job.attempts > (job.status === 'done' ? 1 : 0) && job.attempts],
          ['resources.orders.fields.note', job.note],
          ['told.customer_note', job.customer_note],
          [
            'told.leave',
            job.leave && `${translate(`problems.left_with.${job.leave.with}`)}: ${job.leave.text}`,
          ],
        ]}
      />
      {job.main && mayI('orders', 'dispatch') && <DoorNote job={job} />}
    </OrderPanel>
  );
}
