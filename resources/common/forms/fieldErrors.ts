import { errorBodyOf } from '../../../dataProviders/http.ts';

/** The server's field errors, as a form's `onSubmit` returns them. One about `location.lat` lands on `location`. */
export function fieldErrors(error: unknown, values: object): Record<string, string> {
  const faults = Object.entries(errorBodyOf(error).errors ?? {}).map(
    ([path, why]) => [path.split('.')[0] ?? path, why] as const,
  );
  return Object.fromEntries(faults.filter(([name]) => name in values));
}
