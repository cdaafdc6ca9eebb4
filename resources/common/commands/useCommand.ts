import { type UseMutationResult, useMutation, useQueryClient } from '@tanstack/react-query';
import { useNotify, useTranslate } from 'react-admin';
import { messageOf } from './useCause.ts';

export interface Outcome {
  /** The text that says what failed. The server's cause follows it. */
  failed: string;
  done?: string;
  /** The resources whose lists and records the command changes. */
  changes?: string[];
}

/** A command behind a button: `isPending` while it works, then its result or the cause of its failure. */
export function useCommand<Input = void, Result = unknown>(
  command: (input: Input) => Promise<Result>,
  { failed, done, changes = [] }: Outcome,
): UseMutationResult<Result, Error, Input> {
  const notify = useNotify();
  const translate = useTranslate();
  const queryClient = useQueryClient();
  return useMutation({
    mutationFn: command,
    onSuccess: () => {
      if (done) notify(done, { type: 'success' });
      for (const resource of changes) queryClient.invalidateQueries({ queryKey: [resource] });
    },
    onError: (error) => {
      const messageArgs = { what: translate(failed), cause: messageOf(error, translate) };
      notify('common.failed_because', { type: 'error', messageArgs });
    },
  });
}
