import type { InputArguments, Operation, Reply } from '../../domain/api/calls.ts';
import { call } from '../ui/call.ts';

/** Why a call failed. With no message, the server was not reached. */
export interface Failure {
  status?: number;
  message?: string;
  errors?: Record<string, string>;
}

export async function ask<O extends Operation>(
  operation: O,
  ...input: InputArguments<O>
): Promise<{ reply?: Reply<O>; failure?: Failure }> {
  const { reply, response } = await call(operation, ...input);
  if (reply) return { reply };
  return { failure: { ...(await response?.json().catch(() => undefined)), status: response?.status } };
}
