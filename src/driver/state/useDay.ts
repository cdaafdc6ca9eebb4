import { useMemo } from 'react';
import type { DriverDay } from '../../../domain/field/driverDay.ts';
import { afterLetter } from './afterLetter.ts';
import { ownLetters, usePhone } from './phone.ts';

/** The day as the server last gave it, with all that the driver has done since. */
export function useDay(): DriverDay | undefined {
  const state = usePhone();
  return useMemo(() => {
    const taken = ownLetters(state).filter((letter) => !state.awaited?.includes(letter));
    return state.day && taken.reduce(afterLetter, state.day);
  }, [state]);
}
