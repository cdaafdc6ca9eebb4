import { Alert, Box } from '@mui/material';
import { useQueryClient } from '@tanstack/react-query';
import { type ReactElement, type ReactNode, useState } from 'react';
import { Form, useTranslate } from 'react-admin';
import type { FieldValues } from 'react-hook-form';
import { useCause } from '../../../resources/common/commands/useCause.ts';
import { SubmitButton } from '../../../resources/common/forms/SubmitButton.tsx';
import { visitErrors } from '../../../resources/orders/visits/visitForm.ts';

export const THE_FIRST = {
  pagination: { page: 1, perPage: 1 },
  sort: { field: 'id', order: 'ASC' },
} as const;

interface Props {
  /** The text of the button that does it. */
  action: string;
  defaultValues: FieldValues;
  command: (values: FieldValues) => Promise<unknown>;
  /** Beside that button. */
  wayOn?: ReactNode;
  children: ReactNode;
}

/** A step's form. It stays busy until the page has read what its command made. */
export function StepForm({ action, defaultValues, command, wayOn, children }: Props): ReactElement {
  const translate = useTranslate();
  const causeOf = useCause();
  const queryClient = useQueryClient();
  const [failure, setFailure] = useState<string>();
  const [start] = useState(defaultValues);

  async function submit(values: FieldValues): Promise<Record<string, string> | undefined> {
    try {
      await command(values);
      await queryClient.invalidateQueries();
    } catch (error) {
      const errors = visitErrors(error);
      const isOnFields = Object.keys(errors).length > 0;
      setFailure(isOnFields ? translate('set_up.see_marked') : causeOf('common.create_failed', error));
      return errors;
    }
  }

  return (
    <Form onSubmit={submit} defaultValues={start} noValidate disableInvalidFormNotification>
      {children}
      {failure && (
        <Alert severity="error" sx={{ mt: 1 }}>
          {failure}
        </Alert>
      )}
      <Box sx={{ display: 'flex', flexWrap: 'wrap', gap: 1, mt: 1.5 }}>
        <SubmitButton label={action} />
        {wayOn}
      </Box>
    </Form>
  );
}
