import { Alert, Box } from '@mui/material';
import { useQueryClient } from '@tanstack/react-query';
import type { ReactElement, ReactNode } from 'react';
import { useState } from 'react';
import { Form } from 'react-admin';
import type { FieldValues } from 'react-hook-form';
import { useCause } from '../common/commands/useCause.ts';
import { fieldErrors } from '../common/forms/fieldErrors.ts';
import { SubmitButton } from '../common/forms/SubmitButton.tsx';

interface Props {
  defaultValues: FieldValues;
  /** The text of its button. */
  action?: string;
  save: (values: FieldValues) => Promise<unknown>;
  children: ReactNode;
}

/** A refusal is shown on its field, or else above the button. */
export function ShopForm({ defaultValues, action = 'ra.action.save', save, children }: Props): ReactElement {
  const causeOf = useCause();
  const queryClient = useQueryClient();
  // The shop is read again every few seconds, which must not undo what is being typed.
  const [first] = useState(defaultValues);
  const [failure, setFailure] = useState<string>();

  async function submit(values: FieldValues): Promise<Record<string, string> | undefined> {
    setFailure(undefined);
    try {
      await save(values);
      await queryClient.invalidateQueries({ queryKey: ['shops'] });
    } catch (error) {
      const onFields = fieldErrors(error, values);
      if (Object.keys(onFields).length > 0) return onFields;
      setFailure(causeOf('shops.failed', error));
    }
  }

  return (
    <Form defaultValues={first} onSubmit={submit} noValidate disableInvalidFormNotification>
      <Box sx={{ display: 'grid', gap: 1.5, maxWidth: 880 }}>
        {children}
        {failure && <Alert severity="error">{failure}</Alert>}
        <SubmitButton label={action} sx={{ justifySelf: 'start' }} />
      </Box>
    </Form>
  );
}
