import { Alert } from '@mui/material';
import { type ReactElement, useState } from 'react';
import { useNotify, useTranslate } from 'react-admin';
import type { FieldValues } from 'react-hook-form';
import { useCity } from '../../../dataProviders/cities.ts';
import { changeOrder } from '../../../dataProviders/orders.ts';
import { queryClient } from '../../../dataProviders/queryClient.ts';
import { type PickupWarning, pickupWarnings } from '../../../domain/orders/addresses.ts';
import { useUi } from '../../../src/ui/UiContext.ts';
import { useCause } from '../../common/commands/useCause.ts';
import { VisitInputs } from '../visits/VisitInputs.tsx';
import { type VisitForm, visitErrors, visitFormOf, visitInputOf } from '../visits/visitForm.ts';
import { type JobDialogProps, onJob } from './corrections.tsx';
import { useStaleGuard } from './useStaleGuard.tsx';
import { WideDialog } from './WideDialog.tsx';

/** Edits where a job is and whom to ask for. A doubtful change of pickup must be confirmed. */
export function AddressDialog({ order, job, onClose }: JobDialogProps): ReactElement {
  const translate = useTranslate();
  const notify = useNotify();
  const causeOf = useCause();
  const city = useCity(order.city_id);
  const { distance_unit } = useUi().config;
  const { first_name, last_name, email, phone, address_line_1, address_line_2, postal_code, location } = job;
  const current = {
    first_name,
    last_name,
    email,
    phone,
    address_line_1,
    address_line_2,
    postal_code,
    location,
  };
  const { opened, refuseUnseen, notice } = useStaleGuard(current);
  const [asked, setAsked] = useState<PickupWarning[]>([]);
  const [failure, setFailure] = useState<string | null>(null);
  const isPickup = job.kind === 'pickup';

  async function save(visit: VisitForm): Promise<void> {
    refuseUnseen();
    const changed = { ...opened, ...(await visitInputOf(visit, city, order.company_id)) };
    const warnings = isPickup ? pickupWarnings(current, changed, distance_unit) : [];
    if (warnings.some((warning) => !asked.includes(warning))) return setAsked(warnings);
    await changeOrder(order, onJob(job, changed));
    notify('orders.updated', { type: 'success' });
    for (const key of ['orders', 'order', 'addresses']) queryClient.invalidateQueries({ queryKey: [key] });
    onClose();
  }

  async function submit({ visit }: FieldValues): Promise<Record<string, string> | undefined> {
    setFailure(null);
    try {
      await save(visit);
    } catch (error) {
      setFailure(causeOf('orders.update_failed', error));
      const errors = Object.entries(visitErrors(error));
      return Object.fromEntries(errors.map(([name, why]) => [`visit.${name.replace('pickup.', '')}`, why]));
    }
  }

  return (
    <WideDialog
      title={translate(isPickup ? 'orders.edit_pickup_address' : 'orders.edit_drop_off_address')}
      action={asked.length > 0 ? 'orders.proceed' : 'ra.action.save'}
      defaultValues={{ city_id: order.city_id, company_id: order.company_id, visit: visitFormOf(opened) }}
      {...{ onSubmit: submit, onClose, failure }}
    >
      {notice}
      {asked.length > 0 && (
        <Alert severity="warning" sx={{ mb: 1 }}>
          {asked.map((warning) => (
            <div key={warning}>{translate(`orders.pickup_warnings.${warning}`, { postal_code })}</div>
          ))}
          <b>{translate('orders.proceed_question')}</b>
        </Alert>
      )}
      <VisitInputs name="visit" focus="number" />
    </WideDialog>
  );
}
