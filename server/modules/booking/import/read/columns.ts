import type { ImportChoices } from '../../../../../domain/booking/import.ts';
import type { ImportField, ImportKind } from '../../../../../domain/booking/importFile.ts';
import { fieldsFor, RECORD_KINDS } from '../../../../../domain/booking/importFile.ts';
import { memoize } from '../../../../../domain/collections/memoize.ts';
import { areStamps, isHouse, lookOf, TOTAL } from './guessColumns.ts';
import { HEADINGS, OWN_HEADINGS } from './headings.ts';

const setOf = (words: string): ReadonlySet<string> => new Set(words.split(/\s+/));

const SMALL = setOf(
  'de del della di do da du des la le el d l of the van meta eur euro gbp usd cad aud brl chf',
);
/** Whose details a heading is of: the door's for certain, the buyer's, or the payer's. */
const AT_DOOR =
  setOf(`shipping ship delivery dropoff destination recipient consignee receiver lieferung liefer versand
  empfanger livraison expedition destinataire envio entrega destinatario destino spedizione consegna verzending ontvanger`);
const OF_BUYER = setOf(
  'customer buyer client contact address kunde kunden kontakt cliente contacto contato klant',
);
const BILLING = setOf(
  'billing bill invoice rechnung facturation facturacion fatturazione faturamento cobranca facturering',
);
const WHOSE: readonly ImportField[] = [
  ...([
    'name',
    'first_name',
    'last_name',
    'company',
    'phone',
    'email',
    'house_number',
    'address_line_1',
  ] as const),
  ...(['address_line_2', 'town', 'postal_code', 'country', 'lat', 'lng', 'location', 'note'] as const),
];

export function wordsOf(heading: string): string[] {
  const words =
    heading
      .slice(0, 200)
      .replace(/#(?!\d)|№|\bn\.?[°º]/gi, ' number ')
      .replace(/\([^()]*(dd|hh|jj|tt|yy|option|requir)[^()]*\)|R\$/gi, '')
      .replace(/(\p{Ll})(\p{Lu})/gu, '$1 $2')
      .normalize('NFKD')
      .toLowerCase()
      .replace(/\p{M}/gu, '')
      .replaceAll('ß', 'ss')
      .replace(/\bdrop off\b|\bship to(?=.)/, 'dropoff ')
      .match(/[\p{L}\p{N}]+/gu) ?? [];
  const large = words.filter((word) => !SMALL.has(word));
  return large.length > 0 ? large : words;
}

/** Headings are compared without case, accents, spaces, punctuation or small words. */
const keyOf = (heading: string): string => wordsOf(heading).join('');

interface Match {
  field: ImportField;
  /** The lowest is best. */
  rank: number;
  isBilling?: boolean;
}
type Vocabulary = ReadonlyMap<string, Match>;

function vocabularyOf(kind: ImportKind): Vocabulary {
  const ranked = (field: ImportField, headings: string[], from: number): [string, Match][] =>
    headings.map((heading, at): [string, Match] => [keyOf(heading), { field, rank: from + at }]).reverse();
  const own = kind === 'orders' ? {} : OWN_HEADINGS[kind];
  const entries = [
    // "Extra" is nobody's heading for a note.
    ...fieldsFor(kind).flatMap((field) =>
      field === 'extra' ? [] : ranked(field, [field, ...HEADINGS[field].split(',')], 0),
    ),
    ...fieldsFor(kind).flatMap((field) => ranked(field, own[field]?.split(',') ?? [], 100)),
  ];
  return new Map(entries);
}

const vocabulary = memoize(vocabularyOf);

/** Exporters translate their headings word for word, in more ways than can be listed. These have all of the parts. */
const METHOD = /method|metodo|titel|title|titre|titul|titolo/;
const PARTS: [ImportField, RegExp[]][] = [
  ['payment_method', [/payment|zahlung|paiement|pago|pagamento|betaal|betaling/, METHOD]],
  ['shipping_method', [/shipping|versand|expedition|livraison|envio|spedizione|entrega|verzend/, METHOD]],
  [
    'total',
    [
      /^(?!.*(sub|sous|zwischen|tax|steuer|tva|iva|btw|impuesto|weight|gewicht|poids|peso|item|discount|refund|shipping))/,
      /total|gesamt|totaal/,
      /order|bestell|commande|pedido|ordine/,
    ],
  ],
];

function byParts(key: string): Match | undefined {
  const field = PARTS.find(([, parts]) => parts.every((part) => part.test(key)))?.[0];
  return field && { field, rank: 500 };
}

function lookUp(heading: string, kind: ImportKind): Match | undefined {
  // Short for "code" in much of Europe, and no cash.
  if (/^(cod\.|cód\.?)$/i.test(heading)) return undefined;
  const [known, words] = [vocabulary(kind), wordsOf(heading)];
  /** `Shipping Address Zip` is the door's, and `Zip`. */
  function whose(marks: ReadonlySet<string>, shift: number): Match | undefined {
    if (!words.some((word) => marks.has(word))) return undefined;
    const rest = words.filter((word) => !marks.has(word));
    const match = known.get(rest.join('')) ?? known.get(rest.filter((word) => !OF_BUYER.has(word)).join(''));
    return match && WHOSE.includes(match.field) ? { ...match, rank: match.rank + shift } : undefined;
  }
  // `Unit #` and `Flat No`.
  const door = NUMBER.test(words.at(-1) ?? '') ? known.get(words.slice(0, -1).join('')) : undefined;
  if (door?.field === 'address_line_2') return door;
  const billing = whose(BILLING, 2000);
  return (
    whose(AT_DOOR, -1000) ??
    known.get(words.join('')) ??
    (billing ? { ...billing, isBilling: true } : whose(OF_BUYER, 1000)) ??
    byParts(words.join(''))
  );
}

export const fieldHeaded = (heading: string): ImportField | undefined => lookUp(heading, 'orders')?.field;

/** Of any kind of file. */
export const isKnownHeading = (heading: string): boolean =>
  Boolean(lookUp(heading, 'orders')) || RECORD_KINDS.some((kind) => vocabulary(kind).has(keyOf(heading)));

const QUANTITY = /^(quantit[ya]|qty|anzahl|menge|quantite|qte|cantidad|qta|quantidade|qtde?|aantal)$/;
const NUMBER = /^(number|no|nr|num|numero|nummer|n)$/;
const TASK_TYPE = /^(pick ?-?up|drop ?-?off|delivery|collection)$/i;
const ORDER = /^(order|bestellung|commande|pedido|ordine|encomenda|bestelling)$/;
const BARE_DATE = /^(date|datum|fecha|data)$/;
const YES_OR_NO = /^(true|false|yes|no|y|n|0|1)$/i;

export interface Surroundings {
  kind: ImportKind;
  /** Some filled cells of a column. */
  samples: (index: number) => readonly string[];
}

/** Some headings mean another thing beside certain others, or over certain cells. */
function matchesOf(headings: readonly string[], { kind, samples }: Surroundings): (Match | undefined)[] {
  const keys = headings.map(keyOf);
  const plainly = headings.map((heading) => lookUp(heading, kind));
  // WooCommerce's exporters may give each item columns of its own: `line_item_1`, or `Item Name #1`.
  const numbered = headings.map((heading) =>
    kind === 'orders' && /\d/.test(heading)
      ? lookUp(heading.replace(/#?\d+/, ' ').replace(/^line.item\W*_?\s*$/i, 'item'), kind)
      : undefined,
  );
  const has = (field: ImportField): boolean => plainly.some((match) => match?.field === field);
  const hasItems = has('item_name') || numbered.some((match) => match?.field === 'item_name');
  const isShopify = kind === 'orders' && (keys.includes('lineitemname') || keys.includes('shippingname'));
  const isHouseNumber = (at: number): boolean =>
    !plainly[at] &&
    plainly[at - 1]?.field === 'address_line_1' &&
    NUMBER.test(
      wordsOf(headings[at] ?? '')
        .filter((word) => ![AT_DOOR, OF_BUYER, BILLING].some((marks) => marks.has(word)))
        .join(''),
    ) &&
    samples(at).every(isHouse);

  return keys.map((key, at): Match | undefined => {
    const match = plainly[at];
    if (isShopify && key === 'name' && samples(at).every((text) => /\d/.test(text)))
      return { field: 'external_id', rank: -1 };
    if (BARE_DATE.test(key) && areStamps(samples(at))) return undefined;
    if (isShopify && key === 'location') return undefined;
    if (hasItems && QUANTITY.test(wordsOf(headings[at] ?? '')[0]?.replace(/\d+$/, '') ?? ''))
      return { field: 'item_quantity', rank: 99 };
    if (!match && numbered[at]?.field.startsWith('item_')) return numbered[at];
    // A product's barcode is the same in every order that has it, so it cannot name a parcel.
    if (key === 'barcode' && hasItems) return undefined;
    if (key === 'reference' && kind === 'orders' && !isShopify && !has('external_id'))
      return { field: 'external_id', rank: 0 };
    if (key === 'name' && kind === 'standing_orders' && has('first_name') && has('last_name'))
      return { field: 'title', rank: 0 };
    if (key === 'addressname' && keys.includes('addresscontactname')) return { field: 'company', rank: 0 };
    if (isHouseNumber(at)) return { field: 'house_number', rank: -1, isBilling: plainly[at - 1]?.isBilling };
    if (!match && /(addition|suffix|zusatz)$/.test(key) && isHouseNumber(at - 1))
      return { field: 'house_number', rank: 0, isBilling: plainly[at - 2]?.isBilling };
    // "2 large boxes" is what was ordered, and no id.
    if (
      match?.field === 'external_id' &&
      ORDER.test(key) &&
      samples(at).some((text) => / .* |^\D+$/.test(text) && !TOTAL.test(text))
    )
      return { field: 'note', rank: 99 };
    // Onfleet's is the courier's own.
    if (key === 'organization' && keys.some((each) => /^(team|completeafter)/.test(each))) return undefined;
    if (/^(deliver|ship)to$/.test(key) && lookOf(samples(at)) === 'name') return { field: 'name', rank: 99 };
    if (match?.field === 'name' && lookOf(samples(at)) === 'phone') return { ...match, field: 'phone' };
    // Route planners write D for a delivery, P for a pickup and T for a task.
    if (
      key.endsWith('type') &&
      match &&
      samples(at).length > 0 &&
      samples(at).every((text) => /^[DPT]$/.test(text))
    )
      return kind === 'orders' ? { field: 'task_type', rank: 0 } : match;
    if (match?.field === 'task_type') {
      const isYesOrNo = samples(at).every((text) => YES_OR_NO.test(text));
      return (key === 'pickup' ? isYesOrNo : samples(at).some((text) => TASK_TYPE.test(text)))
        ? match
        : undefined;
    }
    // In Brazil and Mexico it is the state.
    if (key === 'estado' && (has('postal_code') || samples(at).every((text) => text.length === 2))) {
      const isBesideAddress = [at - 2, at - 1, at + 1].some((near) => plainly[near]?.field === 'postal_code');
      return isBesideAddress ? undefined : match;
    }
    if (match?.field === 'location' && !samples(at).every((text) => /\d[.,]\d/.test(text))) return undefined;
    // With nothing to say how it is paid, an amount is not read, and so is named.
    const isAmount = match?.field === 'total' || match?.field === 'outstanding';
    return isAmount && !has('payment_method') && !has('payment_status') && !has('cash_due')
      ? undefined
      : match;
  });
}

/** A column that is read. */
export interface Source {
  index: number;
  heading: string;
  isBilling?: boolean;
}

/** Each field's columns, best first. */
export type Layout = Map<ImportField, Source[]>;

/** These take every column that fits. `cells.ts` says how they are put together. */
const FROM_MANY: readonly ImportField[] = [
  ...([
    'phone',
    'email',
    'name',
    'first_name',
    'last_name',
    'house_number',
    'address_line_2',
    'town',
  ] as const),
  ...([
    'note',
    'extra',
    'item_name',
    'item_quantity',
    'item_price',
    'payment_method',
    'shipping_method',
  ] as const),
];

export function layoutOf(
  headings: readonly string[],
  mapping: ImportChoices['mapping'] = {},
  surroundings: Surroundings = { kind: 'orders', samples: () => [] },
): Layout {
  const chosen = new Map(Object.entries(mapping).map(([heading, field]) => [keyOf(heading), field]));
  const matches = matchesOf(headings, surroundings);
  const columns = headings.flatMap((heading, index) => {
    const choice = chosen.get(keyOf(heading));
    const found: Match | null | undefined =
      choice === undefined ? matches[index] : choice && { field: choice, rank: -2000 };
    return found && fieldsFor(surroundings.kind).includes(found.field) ? [{ ...found, heading, index }] : [];
  });
  const layout: Layout = new Map();
  for (const { field, rank: _, ...source } of columns.sort((a, b) => a.rank - b.rank)) {
    const earlier = layout.get(field) ?? [];
    if (FROM_MANY.includes(field) || earlier.every(({ isBilling }) => isBilling !== source.isBilling))
      layout.set(field, [...earlier, source]);
  }
  return layout;
}
