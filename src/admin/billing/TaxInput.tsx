import { TextField } from '@mui/material';
import type { ReactElement } from 'react';
import { useTranslate } from 'react-admin';

/** Left empty, each party has its usual rate, which `usual` shows if there is one. */
export function TaxInput({
  value,
  usual,
  onChange,
}: {
  value: string;
  usual?: number;
  onChange: (typed: string) => void;
}): ReactElement {
  const translate = useTranslate();
  return (
    <TextField
      type="number"
      label={translate('statements.tax_rate')}
      value={value}
      placeholder={String(usual ?? translate('billing_runs.usual_rate'))}
      onChange={({ target }) => onChange(target.value)}
      slotProps={{ htmlInput: { min: 0, max: 100, step: 'any' }, inputLabel: { shrink: true } }}
      sx={{ width: 140 }}
    />
  );
}

export const percentIn = (typed: string): number | undefined => (typed ? Number(typed) : undefined);
