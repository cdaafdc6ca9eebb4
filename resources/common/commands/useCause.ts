import { type TranslateFunction, useTranslate } from 'react-admin';
import { errorBodyOf } from '../../../dataProviders/http.ts';

/** The server words its own errors. One from the browser, such as a lost connection, holds a text's key. */
export function messageOf(error: unknown, translate: TranslateFunction): string {
  const { message } = error as Error;
  return translate(message, { _: message });
}

/** Words a failure: what failed, and then its cause. A field's error goes without the API's name for that field. */
export function useCause(): (failed: string, error: unknown) => string {
  const translate = useTranslate();
  return (failed, error) => {
    const faults = [...new Set(Object.values(errorBodyOf(error).errors ?? {}))];
    const cause = faults.join('; ') || messageOf(error, translate);
    return translate('common.failed_because', { what: translate(failed), cause });
  };
}
