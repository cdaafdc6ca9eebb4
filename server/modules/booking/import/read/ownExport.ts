import type { ImportField } from '../../../../../domain/booking/importFile.ts';
import { LANGUAGES, type Language } from '../../../../../domain/text/languages.ts';
import { translate } from '../../../platform/texts/texts.ts';

/** Those of an export's columns that an order is booked from. Each has the same name in both. */
const BOOKED_FROM: readonly ImportField[] = [
  ...(['external_id', 'reference', 'status', 'first_name', 'last_name', 'email', 'phone', 'note'] as const),
  ...(['address_line_1', 'address_line_2', 'postal_code', 'pickup_name', 'pickup_address'] as const),
  ...(['job_at', 'ready_at', 'deadline_at', 'window_start_at', 'window_end_at'] as const),
  ...(['weight', 'cash_due', 'currency'] as const),
];
/** No other product's file has all of these. */
const TELLTALES = ['way_point_id', 'dispatcher_policy', 'tracking_url'];

const labelOf = (language: Language, name: string): string =>
  translate(language, `resources.orders.fields.${name}`, {
    _: translate(language, `fields.${name}`, { _: name }),
  });

/** In our own export of orders, "Company" is the sender's and "Id" is ours, which their words alone would not tell. */
export function ownExportMapping(headings: readonly string[]): Record<string, ImportField | null> {
  if (!headings.some((heading) => heading.endsWith(' (lat)'))) return {};
  const language = LANGUAGES.find((each) =>
    TELLTALES.every((name) => headings.includes(labelOf(each, name))),
  );
  if (!language) return {};
  const fields = new Map<string, ImportField>([
    ...BOOKED_FROM.map((name) => [labelOf(language, name), name] as const),
    ...(['lat', 'lng'] as const).map((axis) => [`${labelOf(language, 'location')} (${axis})`, axis] as const),
  ]);
  const fieldOf = (heading: string): ImportField | null =>
    fields.get(heading) ?? fields.get(heading.replace(/ \((kg|[A-Z]{3})\)$/, '')) ?? null;
  return Object.fromEntries(headings.map((heading) => [heading, fieldOf(heading)]));
}
