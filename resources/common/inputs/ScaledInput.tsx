import { InputAdornment } from '@mui/material';
import { type ReactElement, useState } from 'react';
import { TextInput, type TextInputProps } from 'react-admin';
import { numberToType, typedNumber } from '../../../domain/text/typedNumbers.ts';
import { useUi } from '../../../src/ui/UiContext.ts';

interface Props extends TextInputProps {
  /** How many stored units make one that people type: 100 pence, 1,000 grams. */
  scale: number;
  unit: string;
  /** For a value that is stored with a fraction: the decimals that people see. */
  decimals?: number;
}

const isNumber = (stored: unknown): string | undefined =>
  Number.isNaN(stored) ? 'common.plain_number' : undefined;

export function ScaledInput({ scale, unit, decimals, validate = [], ...input }: Props): ReactElement {
  const { language } = useUi();
  const [typed, setTyped] = useState('');
  const parts = decimals === undefined ? 1 : 1000;
  const storedOf = (text: string): number | null =>
    text.trim() ? Math.round(typedNumber(text, language) * scale * parts) / parts : null;

  /** What was typed stays as it is, until something else changes the value. */
  function format(stored: unknown): string {
    if (Object.is(stored, storedOf(typed))) return typed;
    if (typeof stored !== 'number' || Number.isNaN(stored)) return '';
    if (decimals !== undefined) return numberToType(stored / scale, language, decimals, decimals + 1);
    // Only money has hundredths, and it is written 2.80, not 2.8.
    const least = scale === 100 && stored % scale !== 0 ? 2 : 0;
    return numberToType(stored / scale, language, least, Math.round(Math.log10(scale)));
  }
  function parse(text: string): number | null {
    setTyped(text);
    return storedOf(text);
  }
  return (
    <TextInput
      {...input}
      {...{ format, parse }}
      validate={[isNumber, validate].flat()}
      autoComplete="off"
      slotProps={{
        input: { endAdornment: <InputAdornment position="end">{unit}</InputAdornment> },
        htmlInput: { inputMode: 'decimal' },
      }}
    />
  );
}
