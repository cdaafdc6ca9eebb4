import type { ComponentProps, ReactElement } from 'react';
import { minorUnitsPerMajor } from '../../../domain/money/minorUnits.ts';
import { ScaledInput } from './ScaledInput.tsx';

export function AmountInput({
  currency,
  ...input
}: Omit<ComponentProps<typeof ScaledInput>, 'scale' | 'unit'> & { currency: string }): ReactElement {
  return <ScaledInput {...input} scale={minorUnitsPerMajor(currency)} unit={currency} />;
}
