import { useState } from 'react';
import type { InputArguments, Operation } from '../../domain/api/calls.ts';
import { call } from '../ui/call.ts';

export type SavingState = 'idle' | 'sending' | 'saved' | 'failed';

/** Saves what a customer has entered or chosen. The page shows its effect when the stream brings it. */
export function useSaving<O extends Operation>(
  operation: O,
): { send: (...input: InputArguments<O>) => Promise<void>; state: SavingState } {
  const [state, setState] = useState<SavingState>('idle');
  async function send(...input: InputArguments<O>): Promise<void> {
    setState('sending');
    const { reply } = await call(operation, ...input);
    setState(reply ? 'saved' : 'failed');
  }
  return { send, state };
}
