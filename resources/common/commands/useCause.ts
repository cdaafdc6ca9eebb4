import { type TranslateFunction, useTranslate } from 'react-admin';
import { errorBodyOf } from '../../../dataProviders/http.ts';

/** The server words its own errors. One from the browser, such as a lost connection, holds a text's key. */
export function messageOf(error: unknown, translate: TranslateFunction): string {
  const { message } = error as Error;
  return translate(message, { _: message });
}

/** The label of the field at a path such as `drops.0.phone`. Lacking one, "Required" alone would still say too little. */
function nameOf(path: string, why: string, translate: TranslateFunction): string {
  const name = path.split('.').findLast((part) => !/^\d+$/.test(part)) ?? path;
  const spelt = why === translate('errors.field.required') ? name.replaceAll('_', ' ') : '';
  return translate(`resources.orders.fields.${name}`, { _: translate(`fields.${name}`, { _: spelt }) });
}

/** Words a failure: what failed, and then its cause. A field's error follows that field's label, or the one in `labels`. */
export function useCause(): (failed: string, error: unknown, labels?: Record<string, string>) => string {
  const translate = useTranslate();
  return (failed, error, labels = {}) => {
    const faults = Object.entries(errorBodyOf(error).errors ?? {}).map(([path, why]) =>
      [labels[path] ?? nameOf(path, why, translate), why].filter(Boolean).join(': '),
    );
    const cause = [...new Set(faults)].join('; ') || messageOf(error, translate);
    return translate('common.failed_because', { what: translate(failed), cause });
  };
}
