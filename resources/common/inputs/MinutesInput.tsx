import type { ReactElement } from 'react';
import { maxValue, type TextInputProps } from 'react-admin';
import { ScaledInput } from './ScaledInput.tsx';

/** The server would name its limit in seconds. */
const AT_MOST_A_DAY = maxValue(86_400, 'common.at_most_a_day');

/** Seconds, typed in minutes. */
export function MinutesInput(input: TextInputProps): ReactElement {
  return <ScaledInput {...input} scale={60} unit="min" validate={AT_MOST_A_DAY} />;
}
