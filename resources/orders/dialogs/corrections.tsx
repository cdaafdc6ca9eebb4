import type { ReactElement, ReactNode } from 'react';
import { TextInput } from 'react-admin';
import type { FieldValues } from 'react-hook-form';
import { changeOrder } from '../../../dataProviders/orders.ts';
import type { Order } from '../../../domain/entities/order.ts';
import type { Job } from '../../../domain/orders/parts.ts';
import { CommandDialog } from '../../common/commands/CommandDialog.tsx';
import { Explanation } from '../../common/commands/Explanation.tsx';
import { NEEDED } from '../../common/forms/needed.ts';
import { InputGrid } from '../../common/forms/RecordInputs.tsx';
import { AmountInput } from '../../common/inputs/AmountInput.tsx';
import { CityTimeInput } from '../../common/inputs/CityTimeInput.tsx';
import { MinutesInput } from '../../common/inputs/MinutesInput.tsx';
import { visitTimeLabel } from '../wordsOf.ts';
import { useStaleGuard } from './useStaleGuard.tsx';

export interface OrderDialogProps {
  order: Order;
  onClose: () => void;
}

export interface JobDialogProps extends OrderDialogProps {
  job: Job;
}

/** The fields of a job, as a change to its order. */
export const onJob = (job: Job, fields: object): object =>
  job.kind === 'pickup' ? { pickup: fields } : fields;

interface Props extends OrderDialogProps {
  title: string;
  failed: string;
  values: Record<string, unknown>;
  job?: Job;
  children: ReactNode;
}

/** Sends only the fields that the user changed. */
export function CorrectionDialog({ order, job, values, children, ...dialog }: Props): ReactElement {
  const { opened, refuseUnseen, notice } = useStaleGuard(values);
  async function save(typed: FieldValues): Promise<void> {
    refuseUnseen();
    const changed = Object.fromEntries(
      Object.entries(typed).filter(([name, value]) => value !== opened[name]),
    );
    await changeOrder(order, job ? onJob(job, changed) : changed);
  }
  return (
    <CommandDialog
      {...dialog}
      action="ra.action.save"
      done="orders.updated"
      changes={['orders', 'order']}
      defaultValues={opened}
      command={save}
    >
      {notice}
      {children}
    </CommandDialog>
  );
}

export function NoteDialog(props: JobDialogProps): ReactElement {
  return (
    <CorrectionDialog
      {...props}
      title="orders.edit_note"
      failed="orders.note_failed"
      values={{ note: props.job.note }}
    >
      <TextInput source="note" label="resources.orders.fields.note" multiline minRows={4} autoFocus />
    </CorrectionDialog>
  );
}

export function WindowDialog(props: JobDialogProps): ReactElement {
  const { kind, window_start_at, window_end_at, service_seconds } = props.job;
  const zone = props.order.time_zone;
  return (
    <CorrectionDialog
      {...props}
      title={kind === 'pickup' ? 'orders.edit_pickup_window' : 'orders.edit_delivery_window'}
      failed="orders.window_failed"
      values={{ window_start_at, window_end_at, service_seconds }}
    >
      {kind === 'delivery' && <Explanation text="orders.window_help" />}
      <InputGrid>
        <CityTimeInput
          source="window_start_at"
          label="resources.orders.fields.window_start_at"
          zone={zone}
          autoFocus
        />
        <CityTimeInput source="window_end_at" label="resources.orders.fields.window_end_at" zone={zone} />
        <MinutesInput
          source="service_seconds"
          label={visitTimeLabel(props.job)}
          helperText="orders.usual_if_empty"
        />
      </InputGrid>
    </CorrectionDialog>
  );
}

export function PricesDialog(props: OrderDialogProps): ReactElement {
  const { price_for_company, price_for_driver, currency } = props.order;
  const money = { currency, validate: NEEDED };
  return (
    <CorrectionDialog
      {...props}
      title="orders.edit_prices"
      failed="orders.prices_failed"
      values={{ price_for_company, price_for_driver }}
    >
      <InputGrid>
        <AmountInput
          {...money}
          source="price_for_company"
          label="resources.orders.fields.price_for_company"
          autoFocus
        />
        <AmountInput {...money} source="price_for_driver" label="resources.orders.fields.price_for_driver" />
      </InputGrid>
    </CorrectionDialog>
  );
}
