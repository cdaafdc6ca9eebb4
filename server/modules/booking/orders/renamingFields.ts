import { Refusal } from '../../platform/refusals/refusal.ts';

/** The same refusal, with its fields named as the caller's own request has them. */
export function renamingFields(error: unknown, rename: (name: string) => string): unknown {
  if (!(error instanceof Refusal)) return error;
  const fields = Object.entries(error.fields).map(([name, fault]) => [rename(name), fault]);
  return new Refusal(error.status, error.code, error.params, Object.fromEntries(fields));
}
