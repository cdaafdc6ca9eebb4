import { Alert, Button } from '@mui/material';
import type { ReactNode } from 'react';
import { useTranslate } from 'react-admin';
import { useFormContext, useFormState, useWatch } from 'react-hook-form';
import { mayI } from '../../../dataProviders/authProvider.ts';
import { call } from '../../../dataProviders/http.ts';
import { useCommand } from '../../common/commands/useCommand.ts';
import type { BookingForm } from './bookingForm.ts';

/** A caller seldom gives an email. When the form stops for one, this says which rule asks for it, and lifts it. */
export function EmailRule({ index }: { index: number }): ReactNode {
  const translate = useTranslate();
  const { getValues, clearErrors } = useFormContext<BookingForm>();
  const name = `drops.${index}.email` as const;
  const email = useWatch<BookingForm>({ name });
  const isStopped = useFormState<BookingForm>().errors.drops?.[index]?.email && !email;
  const lift = useCommand(
    () =>
      call('PUT /object_settings/{id}', {
        params: { id: `company.${getValues('company_id')}.order_email_required` },
        body: {
          object_setting: { value: false },
        },
      }),
    { failed: 'common.update_failed', changes: ['form_rules'] },
  );
  if (!isStopped) return null;
  const action = mayI('settings', 'edit') && (
    <Button
      size="small"
      loading={lift.isPending}
      onClick={() => lift.mutate(undefined, { onSuccess: () => clearErrors(name) })}
    >
      {translate('orders.create.phone_will_do')}
    </Button>
  );
  return (
    <Alert severity="info" action={action} sx={{ mb: 1.5 }}>
      {translate('orders.create.email_rule')}
    </Alert>
  );
}
