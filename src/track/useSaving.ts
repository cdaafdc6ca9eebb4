import { useState } from 'react';
import type { InputArguments, Operation } from '../../domain/api/calls.ts';
import { call } from '../ui/call.ts';

export type SavingState = 'idle' | 'sending' | 'saved' | 'failed' | 'refused';

/** Saves what a customer has entered or chosen. The page shows its effect when the stream brings it. */
export function useSaving<O extends Operation>(
  operation: O,
): { send: (...input: InputArguments<O>) => Promise<boolean>; state: SavingState } {
  const [state, setState] = useState<SavingState>('idle');
  async function send(...input: InputArguments<O>): Promise<boolean> {
    setState('sending');
    const { reply, response } = await call(operation, ...input);
    const isRefused = [403, 409, 422].includes(response?.status ?? 0);
    setState(reply ? 'saved' : isRefused ? 'refused' : 'failed');
    return Boolean(reply);
  }
  return { send, state };
}
