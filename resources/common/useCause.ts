import { useTranslate } from 'react-admin';
import { errorBodyOf } from '../../dataProviders/http.ts';

/** Words a failure: what failed, and then its cause. A field's error goes without the API's name for that field. */
export function useCause(): (failed: string, error: unknown) => string {
  const translate = useTranslate();
  return (failed, error) => {
    const { message } = error as Error;
    const faults = [...new Set(Object.values(errorBodyOf(error).errors ?? {}))];
    const cause = faults.join('; ') || translate(message, { _: message });
    return translate('common.failed_because', { what: translate(failed), cause });
  };
}
