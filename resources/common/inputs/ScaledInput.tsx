import { InputAdornment } from '@mui/material';
import type { ReactElement } from 'react';
import { NumberInput, type NumberInputProps } from 'react-admin';

interface Props extends NumberInputProps {
  /** How many stored units make one that people type: 100 pence, 1,000 grams. */
  scale: number;
  unit: string;
}

export function ScaledInput({ scale, unit, ...input }: Props): ReactElement {
  return (
    <NumberInput
      {...input}
      format={(stored) =>
        typeof stored === 'number'
          ? String(Number((stored / scale).toFixed(Math.floor(Math.log10(scale)))))
          : ''
      }
      parse={(typed) => (typed === '' || typed === null ? null : Math.round(Number(typed) * scale))}
      slotProps={{
        input: { endAdornment: <InputAdornment position="end">{unit}</InputAdornment> },
        htmlInput: { step: 'any', min: 0 },
      }}
    />
  );
}
