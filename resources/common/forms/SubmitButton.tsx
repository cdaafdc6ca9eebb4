import { Button, type ButtonProps } from '@mui/material';
import type { ReactElement } from 'react';
import { useTranslate } from 'react-admin';
import { useFormState } from 'react-hook-form';

/** Busy while the surrounding form is being sent. `label` is a text's key. */
export function SubmitButton({ label, ...look }: ButtonProps & { label: string }): ReactElement {
  return (
    <Button type="submit" variant="contained" loading={useFormState().isSubmitting} {...look}>
      {useTranslate()(label)}
    </Button>
  );
}
