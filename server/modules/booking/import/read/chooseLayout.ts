// Which column holds what: as a person chose, else as its heading says, else by a guess, which is named.
import type { ImportChoices } from '../../../../../domain/booking/import.ts';
import { fieldsFor, type ImportField, type ImportKind } from '../../../../../domain/booking/importFile.ts';
import { type Layout, layoutOf, wordsOf } from './columns.ts';
import { areStamps, guessColumns, isHouse, lookOf } from './guessColumns.ts';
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
const AMOUNT = /^\D{0,4}\d[\d ]*([.,]\d{3})*([.,](\d\d?|-|\d+[eE][+-]?\d+))?\D{0,5}$/;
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
    /^(cod|nn|nachnahme.*|contrassegno|(contra)?r?reembolso|rembours|due|owes?|owed|owing|balance|outstanding|collect|(ein)?kassieren|inkasso|zahlen|encaisser|payer|regler|cobrar|pagar|cobranca|incassare|pagare|ontvangen|betalen)$/,
    AMOUNT,
  ],
  [
    'note',
    /^(instructions?|directions|remarks?|.*hinweise?|consignes?|instrucciones|istruzioni|instrucoes)$/,
    /\p{L}/u,
  ],
];
/** Short for "code" in much of Europe. Cash on delivery is in capitals, with no stop. */
const CODE = /\b([Cc][oó]d\b|CÓD|COD\.)/;
/** An order cannot do without these, and they are told well by their look. */
const BY_LOOK: readonly ImportField[] = ['address_line_1', 'phone', 'email'];
/** Somebody else's details, or another amount. */
const NOT_OURS =
  /^(sender|shipper|from|origin|pick|pickup|collection|store|shop|seller|vendor|billing|driver|fax|emergency|absender|expediteur|remitente|mittente|remetente|afzender|fee|charge|gebuhr|frais|spese|id|sku|ean|barcode|account|tracking|cliente?|articolo)$|gebuhr$/;

/** What gets a driver through the door. It is kept in the note, under its heading. */
const WAY_IN =
  /^(digicode|interphone|intercom|buzzer|doorbell|klingel|timbre|campanello|interfone|etage|floor|gate|keysafe)$/;
/** A day or a time that is not the delivery's. */
const OTHER_DATE =
  /order|bestel|commande|pedido|ordine|creat|paid|payment|updat|modif|added|birth|^dob$|geburt|naissance|nacimiento|nasci|placed|invoice|rechnung|factur|fattur|sale|sold|purchase|kauf|achat|compra|expir|since|joined|^last$|stamp|print|open/;
const OF_DELIVERY =
  /^(deliver|drop|need|requir|wanted|schedul|liefer|zustell|livr|entreg|repart|consegn|bezorg|lever)/;
const OF_DAY = /^(day|date|.*datum|.*tag|jour|fecha|dia|data|giorno|.*dag)$/;
const OF_TIME =
  /^([ap]m|times?|slot|window|.*zeit|.*fenster|heures?|horaires?|creneau|hora|horario|ora|orario|tijd.*)$/;
/** What goods cost says nothing of what is paid at the door. */
const OTHER_AMOUNT =
  /price|cost|total|value|tax|vat|tip|discount|shipping|refund|paid|preis|wert|summe|gesamt|prix|precio|prezzo|preco|prijs|totaal|weight|load|volume|length|width|height|distance|miles|km|rating/;

function fieldsByLook({ headings, samples }: Columns, kind: ImportKind): Guesses {
  return Object.fromEntries(
    guessColumns(samples).flatMap((field, at) =>
      field ? [[headings[at], (field === 'name' && OWN_NAME[kind]) || field]] : [],
    ),
  );
}

interface Unread {
  heading: string;
  index: number;
  words: string[];
  cells: string[];
}

const indexesIn = (layout: Layout): Set<number> =>
  new Set([...layout.values()].flat().map(({ index }) => index));

function unreadIn({ headings, samples }: Columns, layout: Layout): Unread[] {
  const read = indexesIn(layout);
  return headings
    .map((heading, index) => ({ heading, words: wordsOf(heading), cells: samples[index] ?? [], index }))
    .filter(({ index, cells }) => !read.has(index) && cells.length > 0);
}

const says = ({ words }: Unread, word: RegExp): boolean => words.some((each) => word.test(each));
/** People type "late morning" or "tbc" among their times, so a third of the cells will do. */
const mayBe = (field: 'day' | 'window', column: Unread): boolean =>
  !says(column, OTHER_DATE) &&
  !areStamps(column.cells) &&
  3 * column.cells.filter((text) => lookOf([text]) === field).length >= column.cells.length;

const TIMES = ['window', 'window_start_at', 'window_end_at', 'job_at', 'deadline_at'] as const;
const timesIn = ({ samples }: Columns, layout: Layout): string[] =>
  TIMES.flatMap((field) => layout.get(field) ?? []).flatMap(({ index }) => samples[index] ?? []);
const WITH_DAY = /\d[/.-]\d\d?[/.-]\d\d(?![:.]\d)|\d{4}-\d\d-|\d{5}|\p{L}{3}.* 20\d\d\b/u;
const hasDays = (columns: Columns, layout: Layout): boolean =>
  layout.has('day') || timesIn(columns, layout).some((text) => WITH_DAY.test(text.slice(0, 100)));

/** For a field that no heading names, the one unread column that could be it. */
function missingFields(columns: Columns, layout: Layout): Guesses {
  const unread = unreadIn(columns, layout).filter((column) => !says(column, NOT_OURS));
  const guesses: Guesses = {};
  function guess(field: ImportField, fits: (column: Unread) => boolean): void {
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
  const street = layout.get('address_line_1')?.[0]?.index ?? 0;
  if (!layout.has('first_name') && !layout.has('last_name') && !layout.has('company'))
    guess(
      'name',
      ({ index, cells }) =>
        index < street && lookOf(cells) === 'name' && cells.some((text) => text.includes(' ')),
    );
  // Streets with no numbers have them in the column beside.
  if (layout.has('address_line_1') && !columns.samples[street]?.some((text) => /\d/.test(text)))
    guess('house_number', ({ index, cells }) => index === street + 1 && cells.every(isHouse));
  // Digits alone may as well be a customer's number.
  guess(
    'postal_code',
    ({ index, cells }) =>
      index > street &&
      index <= street + 3 &&
      lookOf(cells) === 'postal_code' &&
      cells.some((text) => /\p{L}/u.test(text)),
  );
  const hasTimes = timesIn(columns, layout).length > 0;
  if (!hasTimes)
    guess(
      'window',
      (column) => mayBe('window', column) && (says(column, OF_DELIVERY) || says(column, OF_TIME)),
    );
  // Times with no day would otherwise be today's.
  if (!hasDays(columns, layout))
    guess('day', (column) => mayBe('day', column) && (hasTimes || says(column, OF_DELIVERY)));
  // A spreadsheet that loses a date's format shows a count of days.
  if (!hasDays(columns, layout))
    guess(
      'day',
      (column) =>
        says(column, OF_DAY) &&
        !says(column, OTHER_DATE) &&
        column.cells.every((text) => /^4[5-9]\d{3}$/.test(text)),
    );
  for (const column of unread) if (says(column, WAY_IN)) guesses[column.heading] ??= 'extra';
  return guesses;
}

/** A column that is not read, and looks like something that an order would be wrong without. */
export interface Suspect {
  heading: string;
  index: number;
  field: 'cash_due' | 'day' | 'window';
}

function suspectsIn(columns: Columns, layout: Layout): Suspect[] {
  const isMoney = (column: Unread): boolean =>
    !says(column, OTHER_AMOUNT) &&
    column.cells.some((text) => AMOUNT.test(text) && /\p{Sc}|^\d+[.,](\d\d|-)$/u.test(text));
  const knowsCash = (['cash_due', 'payment_method', 'payment_status'] as const).some((field) =>
    layout.has(field),
  );
  const [knowsDay, knowsTime] = [hasDays(columns, layout), timesIn(columns, layout).length > 0];
  return unreadIn(columns, layout).flatMap((column): Suspect[] => {
    const { heading, index } = column;
    if (!knowsDay && mayBe('day', column)) return [{ heading, index, field: 'day' }];
    if (!knowsTime && mayBe('window', column)) return [{ heading, index, field: 'window' }];
    return !knowsCash && isMoney(column) ? [{ heading, index, field: 'cash_due' }] : [];
  });
}

export function chooseLayout(
  columns: Columns,
  kind: ImportKind,
  choices: ImportChoices,
): { layout: Layout; guesses: Guesses; suspects: Suspect[] } {
  const { headings, hasHeader, samples } = columns;
  const surroundings = { kind, samples: (index: number) => samples[index] ?? [] };
  const mapping = { ...(kind === 'orders' && ownExportMapping(headings)), ...choices.mapping };
  const stated = layoutOf(headings, mapping, surroundings);
  const guesses = Object.fromEntries(
    Object.entries(hasHeader ? missingFields(columns, stated) : fieldsByLook(columns, kind)).filter(
      ([heading, field]) => !Object.hasOwn(mapping, heading) && (field === 'extra' || !stated.has(field)),
    ),
  );
  const layout = layoutOf(headings, { ...guesses, ...mapping }, surroundings);
  if (choices.keep_unread && fieldsFor(kind).includes('extra')) {
    const read = indexesIn(layout);
    const unread = headings.flatMap((heading, index) =>
      read.has(index) || choices.mapping?.[heading] === null ? [] : { heading, index },
    );
    layout.set('extra', [...(layout.get('extra') ?? []), ...unread]);
  }
  // A column that somebody chose to leave out has had its look.
  const suspects =
    kind === 'orders'
      ? suspectsIn(columns, layout).filter(({ heading }) => !Object.hasOwn(mapping, heading))
      : [];
  return { layout, guesses, suspects };
}
