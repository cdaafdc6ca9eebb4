import type { WrittenAddress } from '../../../../domain/orders/placement.ts';
import { isNumberEnding, numberKeyOf } from './houseNumbers.ts';
import { valuesAt } from './keyIndex.ts';
import type { Gazetteer } from './model.ts';
import { isNumber, POSTCODE_EXTRAS, partEndings, plain, postcodeKeyOf, shapeOf, WORD } from './spelling.ts';
import { UNITS } from './streetWords.ts';

/** No address needs more, and the search grows with them. */
const MOST_WORDS = 30;

export interface Word {
  text: string;
  /** Counts the commas before it. */
  part: number;
  /** What stands between it and the word before. */
  gap: string;
  /** Set on the words that name a flat or floor: their key, such as `flat2`. */
  unit?: string;
}

export interface TypedAddress {
  words: Word[];
  /** Its key, or empty. */
  postcode: string;
}

/** Each piece of the text that could be a postcode, the last first: one or two runs of characters, with a digit. */
function piecesOf(text: string): { at: number; piece: string }[] {
  const runs = [...text.matchAll(/[\p{L}\d-]+/gu)];
  return runs
    .flatMap(({ 0: run, index: at }, place) => {
      const next = runs[place + 1];
      const pair = next && text.slice(at, next.index + next[0].length);
      return pair && /^\S+ +\S+$/.test(pair)
        ? [run, pair].map((piece) => ({ at, piece }))
        : [{ at, piece: run }];
    })
    .filter(({ piece }) => /\d/.test(piece))
    .reverse();
}

/** The map's own postcodes say what one looks like here. A bare number that is not among them may be the house's. */
function findPostcode(
  gazetteer: Gazetteer,
  text: string,
  given: string,
): { at: number; piece: string } | undefined {
  const pieces = piecesOf(text);
  const isKnown = (key: string): boolean => key === given || valuesAt(gazetteer.postcodeKeys, key).length > 0;
  const isShaped = (piece: string): boolean =>
    gazetteer.postcodeShapes.has(shapeOf(piece.replace(POSTCODE_EXTRAS, '')));
  const followsNumber = (at: number): boolean => /\d/.test(text.slice(0, at));
  return (
    pieces.find(
      ({ at, piece }) =>
        isShaped(piece) && isKnown(postcodeKeyOf(piece)) && (at > 0 || !/^\d+ \D+$/.test(text)),
    ) ??
    pieces.find(
      ({ at, piece }) =>
        isShaped(piece) && (/^\D/.test(piece) || (followsNumber(at) && !piece.includes(' '))),
    ) ??
    pieces.find(({ piece }) => /^[a-z]{1,2}\d+$/.test(piece) && gazetteer.districts.has(piece))
  );
}

function wordsOf(text: string): Word[] {
  let [part, end] = [0, 0];
  return [...text.matchAll(WORD)].slice(0, MOST_WORDS).map(({ 0: word, index }) => {
    const gap = text.slice(end, index);
    end = index + word.length;
    if (/[,;|\n]|(?<!\d) - /.test(text.slice(Math.max(0, index - gap.length - 1), index))) part++;
    return { text: word, part, gap };
  });
}

/** Where the flat's own name ends, in `Flat 2b 12`, `Flat B 12` or `Unit 4-5`. */
function endOfUnit(words: readonly Word[], start: number): number {
  const first = words[start];
  if (!first || first.part !== words[start - 1]?.part || !(isNumber(first.text) || first.text.length < 3))
    return start;
  let end = start + 1;
  while (/^[-/]?$/.test(words[end]?.gap ?? ' ')) end++;
  return end;
}

function markUnits(words: Word[]): void {
  for (const [at, { text, gap, part }] of words.entries()) {
    const before = words[at - 1];
    let [from, to] = [at, at];
    if (gap.includes('#') && words.slice(0, at).some((word) => isNumber(word.text)))
      to = endOfUnit(words, at);
    if (UNITS.has(text)) {
      // In `2nd floor 12` and `2. OG`, the floor is named first.
      const isLed =
        before?.part === part &&
        /^\d+(\D+|\.\s*)$|^(ground|first|second|top)$/.test(before.text + gap.trim());
      [from, to] = isLed ? [at - 1, at + 1] : [at, endOfUnit(words, at + 1)];
    }
    const unit = numberKeyOf(words.slice(from, to).map((word) => word.text));
    for (const word of words.slice(from, to)) word.unit ??= unit;
  }
}

export function readText(
  gazetteer: Gazetteer,
  { address_line_1, postal_code }: WrittenAddress,
): TypedAddress {
  // Every country's has a digit, and `n/a` has none.
  const given = /\d/.test(postal_code ?? '') ? postcodeKeyOf(postal_code ?? '') : '';
  const text = plain(address_line_1 ?? '')
    .replace(/\([^)]*\)/g, ' ')
    .trim();
  const { at = 0, piece = '' } = findPostcode(gazetteer, text, given) ?? {};
  const words = wordsOf(partEndings(piece ? `${text.slice(0, at)},${text.slice(at + piece.length)}` : text));
  markUnits(words);
  return { words, postcode: given || postcodeKeyOf(piece) };
}

/** Whether the word could be part of a house's number. */
export const isNumberWord = (word?: Word): boolean =>
  !!word && !word.unit && (isNumber(word.text) || isNumberEnding(word.text));
