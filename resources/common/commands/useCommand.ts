import { type UseMutationResult, useMutation, useQueryClient } from '@tanstack/react-query';
import { useNotify } from 'react-admin';
import { missingAlert, missingIn } from './MakeMissing.tsx';
import { useCause } from './useCause.ts';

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
  const causeOf = useCause();
  const queryClient = useQueryClient();
  return useMutation({
    mutationFn: command,
    onSuccess: () => {
      if (done) notify(done, { type: 'success' });
      for (const resource of changes) queryClient.invalidateQueries({ queryKey: [resource] });
    },
    onError: (error) => {
      const [words, missing] = [causeOf(failed, error), missingIn(error)];
      notify(missing ? missingAlert(words, missing) : words, { type: 'error' });
    },
  });
}
