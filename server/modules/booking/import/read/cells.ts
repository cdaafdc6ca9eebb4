import type { Cells } from '../../../../../domain/booking/import.ts';
import type { ImportField } from '../../../../../domain/booking/importFile.ts';
import { fieldHeaded, type Layout, type Source } from './columns.ts';

/** Each comes whole from the shipping columns or from the billing ones, never half from each. */
const ADDRESS: readonly ImportField[] = [
  'address_line_1',
  'house_number',
  'address_line_2',
  'town',
  'postal_code',
  'country',
  'company',
];
const NAME: readonly ImportField[] = ['name', 'first_name', 'last_name'];
/** What a date picker writes among a shop's attributes. */
const ATTRIBUTES: readonly ImportField[] = [
  'day',
  'window',
  'window_start_at',
  'window_end_at',
  'shipping_method',
];

type Filled = Source & { text: string };

/** Spreadsheets keep digits as text with a leading apostrophe, or as `="0071"`. */
const unguarded = (text: string): string => text.replace(/^'(?=[\d=+@-])/, '').replace(/^="(.*)"$/, '$1');

const lines = (filled: Filled[]): string => [...new Set(filled.map(({ text }) => text))].join('\n');

/** Of the other fields, the first column that is filled in counts. */
const JOINS: Partial<Record<ImportField, (filled: Filled[]) => string>> = {
  note: lines,
  town: (filled) => lines(filled.toSorted((a, b) => a.index - b.index)).replaceAll('\n', ', '),
  payment_method: lines,
  shipping_method: lines,
  extra: (filled) => filled.map(({ heading, text }) => `${heading}: ${text}`).join('\n'),
  house_number: (filled) =>
    filled.map(({ text }) => text).reduce((all, text) => all + (/^\p{L}$/u.test(text) ? text : `-${text}`)),
  // A bare "3" under "Floor" needs its heading.
  address_line_2: (filled) =>
    filled
      .toSorted((a, b) => a.index - b.index)
      .map(({ heading, text }) =>
        /^\w{1,3}$/.test(text) && (filled.length > 1 || /^\w$|^\d+$/.test(text)) && !/\d/.test(heading)
          ? `${heading} ${text}`
          : text,
      )
      .join(', '),
  // Some exports put the longitude first, and say so.
  location: ([first]) =>
    /(lon|lng).*lat/i.test(first?.heading ?? '')
      ? (first?.text ?? '').split(/, ?/).reverse().join(',')
      : (first?.text ?? ''),
};

/** A line for each item, so that the names and the quantities stay in step. */
const isOfItems = (field: ImportField): boolean =>
  ['item_name', 'item_quantity', 'item_price'].includes(field);

const isFilled = (
  values: readonly string[],
  layout: Layout,
  fields: readonly ImportField[],
  isBilling: boolean,
): boolean =>
  fields.some((field) =>
    layout.get(field)?.some((each) => Boolean(each.isBilling) === isBilling && values[each.index]),
  );

export const goesToBillingAddress = (values: readonly string[], layout: Layout): boolean =>
  !isFilled(values, layout, ['address_line_1'], false) && isFilled(values, layout, ['address_line_1'], true);

/** Takes `Delivery Date: 2027-04-08` and its like out of a shop's attributes. The rest stay, for the note. */
function withAttributes({ attributes = '', ...cells }: Cells): Cells {
  const found: Cells = cells;
  const rest = attributes.split(/\n|[;,|] ?(?=\p{L}[\p{L} _-]{2,30}: )/u).filter((line) => {
    const [, name = '', value = ''] = /^([^:]{1,60}):(.*)$/.exec(line) ?? [];
    const field = fieldHeaded(name);
    if (!field || !ATTRIBUTES.includes(field) || (found[field] && field !== 'shipping_method'))
      return line.trim();
    if (value.trim()) found[field] = [found[field], value.trim()].filter(Boolean).join('\n');
    return false;
  });
  return rest.length > 0 ? { ...found, attributes: rest.join('\n') } : found;
}

export function cellsOf(values: readonly string[], layout: Layout): Cells {
  const cells: Cells = {};
  const [toBilling, isBillingName] = [
    goesToBillingAddress(values, layout),
    !isFilled(values, layout, NAME, false),
  ];
  for (const [field, sources] of layout) {
    const side = ADDRESS.includes(field) ? toBilling : NAME.includes(field) ? isBillingName : undefined;
    const all = sources
      .filter(({ isBilling = false }) => side === undefined || isBilling === side)
      .map((source) => ({ ...source, text: unguarded(values[source.index] ?? '') }));
    const filled = all.filter(({ text }) => text);
    if (filled.length === 0) continue;
    cells[field] = isOfItems(field)
      ? all
          .map(({ text }) => text)
          .join('\n')
          .trimEnd()
      : (JOINS[field]?.(filled) ?? filled[0]?.text);
  }
  return cells.attributes ? withAttributes(cells) : cells;
}

/** The columns that lose to a better one in some row, such as a second phone number. */
export function passedOver(rows: readonly { values: string[] }[], layout: Layout): Source[] {
  const losesName = (values: string[]): boolean => {
    const { name, first_name, last_name } = cellsOf(values, layout);
    return Boolean(name && first_name && last_name && !name.includes(last_name));
  };
  const hasAllNames = NAME.every((field) => layout.has(field));
  return [...layout].flatMap(([field, sources]) => {
    if (field === 'name' && hasAllNames && rows.some(({ values }) => losesName(values))) return sources;
    const own = JOINS[field] || isOfItems(field) ? [] : sources.filter(({ isBilling }) => !isBilling);
    const loses = ({ index }: Source, values: string[]): boolean =>
      Boolean(values[index]) && values[index] !== own.map((each) => values[each.index]).find(Boolean);
    return own.slice(1).filter((source) => rows.some(({ values }) => loses(source, values)));
  });
}
