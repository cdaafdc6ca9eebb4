// Which column holds what: as a person chose, else as its heading says, else by a guess, which is named.
import type { ImportChoices } from '../../../../../domain/booking/import.ts';
import { fieldsFor, type ImportField, type ImportKind } from '../../../../../domain/booking/importFile.ts';
import { type Layout, layoutOf, wordsOf } from './columns.ts';
import { guessColumns, lookOf } from './guessColumns.ts';
import { ownExportMapping } from './ownExport.ts';

export interface Columns {
  headings: string[];
  hasHeader: boolean;
  /** Some filled cells of each. */
  samples: string[][];
}

/** By heading. */
export type Guesses = Record<string, ImportField>;

const OWN_NAME: Partial<Record<ImportKind, ImportField>> = {
  companies: 'company',
  places: 'site',
  vehicles: 'title',
};

const DIGITS = /^\D{0,4}\d[^:]*$/;
const AMOUNT = /^\D{0,4}\d[\d ]*([.,]\d{3})*([.,](\d\d?|-))?\D{0,5}$/;
/** A word that gives away a heading which we do not know whole, over a cell that fits. */
const TELLING: [ImportField, RegExp, RegExp][] = [
  [
    'address_line_1',
    /^(add?ress?e?|street|strasse|straat|rue|calle|via|rua|indirizzo|direccion)$/,
    /^[^@]*\p{L}{3}[^@]*$/u,
  ],
  ['phone', /^(tel|tele(ph|f)o+n.*|phone|mobile?|portable|handy|cell|celular|movil|gsm)$/, DIGITS],
  ['postal_code', /^(plz|zip|zipcode|postcode|pincode|postal)$/, DIGITS],
  [
    'cash_due',
    /^(cod|nn|nachnahme.*|contrassegno|(contra)?r?reembolso|rembours|due|collect|kassieren|encaisser|cobrar|cobranca|incassare|ontvangen)$/,
    AMOUNT,
  ],
];
/** Short for "code" in much of Europe. Cash on delivery is in capitals, with no stop. */
const CODE = /\b([Cc][oó]d\b|CÓD|COD\.)/;
/** An order cannot do without these, and they are told well by their look. */
const BY_LOOK: readonly ImportField[] = ['address_line_1', 'phone', 'email'];
/** Somebody else's details, or another amount. */
const NOT_OURS =
  /^(sender|shipper|from|origin|pick|pickup|collection|store|shop|seller|vendor|billing|driver|fax|emergency|absender|expediteur|remitente|mittente|remetente|afzender|fee|charge|gebuhr|frais|spese|id|sku|ean|barcode|account|tracking|cliente?|articolo)$|gebuhr$/;

const OTHER_DATE = /order|bestel|commande|pedido|ordine|creat|paid|updat|modif|added|birth|placed|invoice/;

function fieldsByLook({ headings, samples }: Columns, kind: ImportKind): Guesses {
  return Object.fromEntries(
    guessColumns(samples).flatMap((field, at) =>
      field ? [[headings[at], (field === 'name' && OWN_NAME[kind]) || field]] : [],
    ),
  );
}

/** For a field that no heading names, the one unread column that could be it. */
function missingFields({ headings, samples }: Columns, layout: Layout, read: ReadonlySet<number>): Guesses {
  const unread = headings
    .map((heading, index) => ({ heading, words: wordsOf(heading), cells: samples[index] ?? [], index }))
    .filter(
      ({ index, words, cells }) =>
        !read.has(index) && cells.length > 0 && !words.some((word) => NOT_OURS.test(word)),
    );
  const guesses: Guesses = {};
  function guess(field: ImportField, fits: (column: (typeof unread)[number]) => boolean): void {
    const [only, second] = unread.filter((column) => !(column.heading in guesses) && fits(column));
    if (only && !second && !layout.has(field) && !Object.values(guesses).includes(field))
      guesses[only.heading] = field;
  }
  for (const [field, word, cell] of TELLING)
    guess(
      field,
      ({ heading, words, cells }) =>
        !CODE.test(heading) && words.some((each) => word.test(each)) && cells.some((text) => cell.test(text)),
    );
  for (const field of BY_LOOK) guess(field, ({ cells }) => lookOf(cells) === field);
  // Times with no day would otherwise be today's.
  const times = (layout.get('window') ?? layout.get('window_start_at') ?? []).flatMap(
    ({ index }) => samples[index] ?? [],
  );
  if (
    times.length > 0 &&
    !times.some((text) => /\d[/.-]\d\d?[/.-]\d\d(?![:.]\d)|\d{4}-\d\d-|\d{5}/.test(text))
  )
    guess(
      'day',
      ({ words, cells }) => lookOf(cells) === 'day' && !words.some((word) => OTHER_DATE.test(word)),
    );
  return guesses;
}

const indexesIn = (layout: Layout): Set<number> =>
  new Set([...layout.values()].flat().map(({ index }) => index));

export function chooseLayout(
  columns: Columns,
  kind: ImportKind,
  choices: ImportChoices,
): { layout: Layout; guesses: Guesses } {
  const { headings, hasHeader, samples } = columns;
  const surroundings = { kind, samples: (index: number) => samples[index] ?? [] };
  const mapping = { ...(kind === 'orders' && ownExportMapping(headings)), ...choices.mapping };
  const stated = layoutOf(headings, mapping, surroundings);
  const guesses = Object.fromEntries(
    Object.entries(
      hasHeader ? missingFields(columns, stated, indexesIn(stated)) : fieldsByLook(columns, kind),
    ).filter(([heading, field]) => !Object.hasOwn(mapping, heading) && !stated.has(field)),
  );
  const layout = layoutOf(headings, { ...guesses, ...mapping }, surroundings);
  if (choices.keep_unread && fieldsFor(kind).includes('extra')) {
    const read = indexesIn(layout);
    const unread = headings.flatMap((heading, index) =>
      read.has(index) || choices.mapping?.[heading] === null ? [] : { heading, index },
    );
    layout.set('extra', [...(layout.get('extra') ?? []), ...unread]);
  }
  return { layout, guesses };
}
