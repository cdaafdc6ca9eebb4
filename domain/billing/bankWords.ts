import { groupBy, idsOf } from '../collections/lists.ts';

// What the words on a bank's line say of the invoice and the payer.

const capitals = (text: string): string => text.normalize('NFKD').replace(/\p{M}/gu, '').toUpperCase();

/** `whole` is as we print it, give or take its punctuation. `short` is "inv 12", and `bare` any other number. */
export type Quote = 'whole' | 'short' | 'bare';

const INVOICE_WORD =
  /INVOICES?|INVS?|RECHNUNG(?:EN|S)?|RECHN|RE|RG|RNR|FACTURAS?|FACTURES?|FACT|FAC|FRAS?|FATTUR[AE]|FATT|FT|FATURAS?|FAT|NF|C/
    .source;
const NUMBER_WORD = /NUMBER|NUMMER|NUMERO|NUM|NOS?|NRO?|N/.source;
const GAP = '[ .:#°_/-]{0,3}';
const AND = / ?[,+&/;] ?| (?:AND|UND|U\.?|ET|Y|E) | /.source;

/** A bank breaks a long text into lines wherever it likes, and some payers type the letter O. */
const WHOLE = new RegExp(
  `(?:(?<![A-Z])|(?<=${INVOICE_WORD}|REF|NR|NO))C${GAP}([\\dO](?: ?[\\dO]){4} ?\\d)(?!\\d)`,
  'g',
);
const SHORT = new RegExp(
  `(?<![A-Z])(?:${INVOICE_WORD})${GAP}(?:(?:${NUMBER_WORD})${GAP})?(\\d{1,7}(?:(?:${AND})\\d{1,7}){0,30})(?!\\d)`,
  'g',
);
const CREDIT_NOTE = /(?<![A-Z])CN[ -]?\d+/g;
const DATES_AND_SUMS =
  /(?<![\d/.-])(?:\d\d?([/.-])\d\d?\1(?:20)?\d\d|20\d\d-\d\d-\d\d|\d{1,7}\.\d\d|\d\d?:\d\d)(?![\d/])/g;

/** The invoice numbers that a text may name, without their letter, each with how plainly it does. */
export function quotedNumbers(text: string): Map<number, Quote> {
  const quotes = new Map<number, Quote>();
  const note = (digits: string, quote: Quote): string => {
    if (!quotes.has(Number(digits))) quotes.set(Number(digits), quote);
    return ' ';
  };
  const rest = capitals(text)
    .replace(/\s+/g, ' ')
    .replace(WHOLE, (_, digits: string) => note(digits.replaceAll('O', '0').replaceAll(' ', ''), 'whole'))
    .replace(CREDIT_NOTE, ' ')
    .replace(DATES_AND_SUMS, ' ');
  // Only the first of a list is surely meant, as a year or the payer's own number may follow it.
  for (const [, list = ''] of rest.matchAll(SHORT)) note(String(Number.parseInt(list, 10)), 'short');
  for (const [digits] of rest.matchAll(/(?<!\d)\d{1,7}(?!\d)/g))
    note(digits, /^000/.test(digits) ? 'short' : 'bare');
  return quotes;
}

const LEGAL_FORMS = new Set(
  'THE AND LTD LIMITED PLC LLP LLC INC CO GMBH AG KG UG OHG GBR EK SA SL SLU SAS SARL EURL SRL SPA SNC LTDA ME EIRELI UND ET Y E'.split(
    ' ',
  ),
);

/** A bank may write Müller as MUELLER or MULLER. */
const wordsOf = (text: string): string[] =>
  capitals(text)
    .replace(/([AOU])E/g, '$1')
    .replace(/['’]|(?<=\b[A-Z])\./g, '')
    .split(/[^\p{L}\p{N}]+/u)
    .filter((word) => word && !LEGAL_FORMS.has(word));

const SHORTEST_NAME = 3;
/** Banks cut a payer's name short. Less of it than this says too little. */
const SHORTEST_START = 12;
const MOST_WORDS = 8;

export interface Payer {
  id: number;
  names: string[];
}

/** Gives a function that finds the companies whose name fits the longest stretch of a text. */
export function payerFinder(payers: readonly Payer[]): (text: string) => number[] {
  const spellings = payers.flatMap(({ id, names }) =>
    names.map((name) => ({ id, name: wordsOf(name).join('') })),
  );
  const whole = groupBy(
    spellings.filter(({ name }) => name.length >= SHORTEST_NAME),
    ({ name }) => name,
  );
  const byStart = groupBy(spellings, ({ name }) => name.slice(0, SHORTEST_START));
  const fitting = (stretch: string): typeof spellings =>
    whole.get(stretch) ??
    (stretch.length < SHORTEST_START ? [] : (byStart.get(stretch.slice(0, SHORTEST_START)) ?? [])).filter(
      ({ name }) => name.startsWith(stretch),
    );

  return (text) => {
    const words = wordsOf(text);
    let [longest, ids] = [0, [] as number[]];
    for (const first of words.keys()) {
      let stretch = '';
      for (const word of words.slice(first, first + MOST_WORDS)) {
        stretch += word;
        const found = stretch.length < longest ? [] : idsOf(fitting(stretch));
        if (found.length > 0)
          [longest, ids] = [stretch.length, stretch.length > longest ? found : [...ids, ...found]];
      }
    }
    return [...new Set(ids)];
  };
}
