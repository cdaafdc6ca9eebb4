import { range } from '../../../../../../domain/collections/lists.ts';
import {
  beside,
  type CellWord,
  hasDigit,
  isHouseNumber,
  isUnitNumber,
  namesStreet,
  ROUTES,
} from './cellWords.ts';
import type { CountryForms } from './countryForms.ts';
import { hasPostcode, hasTown, type MapNames } from './mapNames.ts';

export interface Cell {
  text: string;
  /** Without the country's name at the end. */
  words: CellWord[];
  forms: CountryForms;
  names: MapNames | undefined;
}

/** Of words, from `first` to `last`. */
interface Span {
  first: number;
  last: number;
}

export interface FoundPostcode extends Span {
  postcode: string;
  isSure: boolean;
}

type Verdict = 'sure' | 'likely' | undefined;

/** Such as the `CEP` of `CEP 01310-100`. */
const LABELS = ['cep', 'cp', 'plz', 'cap', 'zip', 'zipcode', 'pin', 'pincode', 'postcode', 'eircode'];
const LONGEST_REGION = 4;

export const textOf = ({ text, words }: Cell, first: number, last: number): string =>
  first > last ? '' : text.slice(words[first]?.from, words[last]?.to);

const keyOf = ({ words }: Cell, first: number, last: number): string =>
  words
    .slice(first, last + 1)
    .map(({ key }) => key)
    .join('');

/** Where the state or province that ends with the word at `last` begins. An address does not begin with one. */
export const regionUpTo = (cell: Cell, last: number): number | undefined =>
  range(Math.max(1, last - LONGEST_REGION + 1), last).find((first) =>
    cell.forms.regions.has(keyOf(cell, first, last)),
  );

/** Where the label before the word at `first` begins. */
function labelBefore(cell: Cell, first: number): number | undefined {
  return [first - 2, first - 1].find(
    (at) =>
      at >= 0 &&
      cell.words[at]?.part === cell.words[first]?.part &&
      LABELS.includes(keyOf(cell, at, first - 1)),
  );
}

/** Every run of words that has the country's form, with any letters of the country as in `CH-8001`. */
function spansInForm(cell: Cell): Span[] {
  const { words, forms } = cell;
  const isJoined = (at: number): boolean =>
    /^[-/.]$/.test(words[at]?.gap ?? '') && hasDigit(words[at]) && hasDigit(words[at - 1]);
  return words.flatMap((_word, first) =>
    range(first, Math.min(first + 2, words.length - 1))
      .filter((last) => {
        const text = textOf(cell, first, last);
        if (text.length > 13 || !/\d/.test(text) || isJoined(first) || isJoined(last + 1)) return false;
        const bare = text.replace(/^[A-Z]{1,3}-(?=\d{3})/, '').replace(/(?<=^\d\d)\.(?=\d{3})/, '');
        return forms.isPostcode(text) || forms.isPostcode(bare);
      })
      .map((last) => ({ first, last })),
  );
}

/** What stands round a number that could as well be a house's. */
interface Surroundings {
  /** The words between it and the next comma. */
  rest: CellWord[];
  isFirst: boolean;
  isLast: boolean;
  startsPart: boolean;
  isLaterPart: boolean;
  followsHouse: boolean;
  leadsHouse: boolean;
  /** No word after it is a number, or names a street. */
  endsAddress: boolean;
  /** Longer than houses' numbers are, but for North America's. */
  isLong: boolean;
}

function surroundingsOf(cell: Cell, { first, last }: Span): Surroundings {
  const { words } = cell;
  const after = words.slice(last + 1);
  const houses = range(0, words.length - 1).filter((at) => isHouseNumber(words, at));
  return {
    rest: after.filter(({ part }) => part === words[last]?.part),
    isFirst: first === 0,
    isLast: after.length === 0,
    startsPart: !beside(words, first, -1),
    isLaterPart: (words[first]?.part ?? 0) > 0,
    followsHouse: houses.some((at) => at < first),
    leadsHouse: houses.some((at) => at > last),
    endsAddress: !after.some(hasDigit) && !namesStreet(after),
    isLong: keyOf(cell, first, last).length >= 5,
  };
}

const likelyIf = (holds: boolean): Verdict => (holds ? 'likely' : undefined);

/** As in `Hauptstr. 5, 10115 Berlin`, or `1010 Wien, Graben 5`. */
function beforeTown({ words }: Cell, span: Span, around: Surroundings): Verdict {
  const { rest, isLast, startsPart, followsHouse, leadsHouse, isLong } = around;
  if (around.isFirst) {
    const leadsTown = leadsHouse && (!namesStreet(rest) || rest.some(hasDigit));
    return !isLast && (isLong || leadsTown) ? 'sure' : undefined;
  }
  const hasTownAfter = rest.length > 0 && !hasDigit(rest[0]);
  if (isLong) return followsHouse || leadsHouse || (startsPart && hasTownAfter) ? 'sure' : 'likely';
  if (!followsHouse) return likelyIf(startsPart && hasTownAfter && !namesStreet(rest));
  if (hasTownAfter) return namesStreet(rest) ? 'likely' : 'sure';
  return likelyIf(around.endsAddress && (around.isLaterPart || isLast || hasDigit(words[span.first - 1])));
}

/** As in `12 Alder St, Bellingham 98225`. */
function afterTown(cell: Cell, { first, last }: Span, around: Surroundings): Verdict {
  const { rest, isLaterPart, followsHouse, isLong } = around;
  if (around.isFirst) return likelyIf(rest.length === 0 && around.leadsHouse && isLong);
  if (ROUTES.has(beside(cell.words, first, -1)?.key ?? '')) return undefined;
  // A short number between two commas may be a flat's.
  const followsTown = followsHouse && isLaterPart && (isLong || !around.startsPart);
  if (around.isLast || regionUpTo(cell, cell.words.length - 1) === last + 1) {
    if (followsTown) return 'sure';
    return likelyIf(followsHouse || (isLaterPart && !namesStreet(cell.words.slice(first - 1))));
  }
  if (rest.length === 0) return likelyIf(followsTown && around.endsAddress);
  return likelyIf(followsHouse && hasTown(cell.names, textOf(cell, last + 1, last + rest.length)));
}

const mayBeHouse = (text: string): boolean =>
  /^[\d ]+$|^\d{5}-\d{4}$/.test(text) && !/^(\d{6,}|\d{3} \d{3})$/.test(text);

function verdictOn(cell: Cell, span: Span): Verdict {
  const { words, forms, names } = cell;
  const { first, last } = span;
  const text = textOf(cell, first, last);
  const region = regionUpTo(cell, first - 1);
  const endsPart = !beside(words, last, 1);
  if (labelBefore(cell, first) !== undefined || words[first]?.gap.includes('〒')) return 'sure';
  // `FL` is a state where a town comes before it, and else a floor.
  const isInRegion = region !== undefined && !forms.putsPostcodeFirst && !hasDigit(words[region - 1]);
  if (isInRegion && endsPart) return 'sure';
  if (range(first, last).some((at) => isUnitNumber(words, at))) return undefined;

  // In `Hoofdweg 1275 te Hoofddorp`, the letters are a word.
  const mayBeWord = /^\d+ [A-Za-z][a-z]$/.test(text);
  if (!mayBeWord && !mayBeHouse(text)) return 'sure';
  const around = surroundingsOf(cell, span);
  if (mayBeWord && !around.followsHouse) return undefined;
  const verdict = (forms.putsPostcodeFirst ? beforeTown : afterTown)(cell, span, around);
  return verdict && hasPostcode(names, text) ? 'sure' : verdict;
}

/** The words that have the country's form of postcode and stand where it puts one. Of several, the last. */
export function findPostcode(cell: Cell): FoundPostcode | undefined {
  const found = spansInForm(cell)
    .flatMap((span) => {
      const verdict = verdictOn(cell, span);
      return verdict ? [{ ...span, isSure: verdict === 'sure' }] : [];
    })
    .sort((a, b) => Number(b.isSure) - Number(a.isSure) || b.last - a.last || a.first - b.first);
  const [best] = found;
  if (!best) return undefined;
  const hasRival = found.some(
    ({ first, last, isSure }) => isSure && (last < best.first || first > best.last),
  );
  return {
    first: labelBefore(cell, best.first) ?? best.first,
    last: best.last,
    postcode: textOf(cell, best.first, best.last),
    isSure: best.isSure && !hasRival,
  };
}
