import { range } from '../../../../../../domain/collections/lists.ts';
import { ASIDES, KINDS, NUMBER_ENDINGS, UNITS } from '../../../../geo/gazetteer/streetWords.ts';
import { beside, type CellWord, hasDigit, isStreetKind, isUnitNumber, namesStreet } from './cellWords.ts';
import { type Cell, regionUpTo, textOf } from './findPostcode.ts';
import { hasTown } from './mapNames.ts';

export interface TownStart {
  at: number;
  isGuess: boolean;
}

const isName = (word: CellWord): boolean => !hasDigit(word) && word.key.length > 2 && !UNITS.has(word.key);

/** Such as the `b` of `5 b`, or the `NW` of `Alder St NW`. */
const trails = ({ key }: CellWord): boolean =>
  key.length === 1 || /^[ns][ew]$/.test(key) || ASIDES.has(key) || NUMBER_ENDINGS.has(key) || UNITS.has(key);

/** Such as `Ste B`. */
const isFlat = (part: readonly CellWord[]): boolean =>
  part.length === 2 && isUnitNumber(part, 1) && part[1]?.key.length === 1;

/** The parts after the last that has a number or a street. A number alone, or a flat, is followed by its street. */
function byCommas(words: readonly CellWord[]): number | undefined {
  const parts = [...new Set(words.map(({ part }) => part))].map((part) =>
    words.filter((word) => word.part === part),
  );
  const last = parts.findLastIndex(
    (part) => part.some(hasDigit) || namesStreet(part) || part.every(trails) || isFlat(part),
  );
  if (last < 0) return parts.length > 1 ? words.length - (parts.at(-1)?.length ?? 0) : undefined;
  const named = parts.findIndex((part) => part.some(isName) || namesStreet(part));
  const town = parts[Math.max(last, named) + 1]?.[0];
  return town && words.indexOf(town);
}

/** The longest name of a town that the words end with, if a street is left before it. */
const byMap = (cell: Cell, words: readonly CellWord[]): number | undefined =>
  range(2, words.length - 1).find(
    (at) =>
      words.slice(0, at).some(hasDigit) &&
      words.slice(0, at).some((word) => isName(word) && !KINDS.has(word.key)) &&
      (hasDigit(words[at - 1]) || namesStreet(words.slice(0, at)) || !KINDS.has(words[at]?.key ?? '')) &&
      hasTown(cell.names, textOf(cell, at, words.length - 1)),
  );

/** The street's kind after the last number, as in `Alder St Bellingham`, or else that number if a street is before it. */
function endOfStreet(words: readonly CellWord[]): number | undefined {
  const number = words.findLastIndex(hasDigit);
  const followsName = (at: number): boolean => !/^(\d+[a-z]?)?$/.test(beside(words, at, -1)?.key ?? '');
  const kinds = words.flatMap((word, at) => (at > number && isStreetKind(word) && followsName(at) ? at : []));
  // A later one may be the town's own, as in `St Albans` or `Federal Way`.
  const kind = kinds.findLast((at) => at < words.length - 1 && words[at]?.key !== 'st') ?? kinds[0];
  if (kind !== undefined) return kind;
  const before = words.slice(0, Math.max(number, 0));
  return before.some(isName) && (beside(words, number, -1) || namesStreet(before)) ? number : undefined;
}

function byWords(words: readonly CellWord[]): number | undefined {
  const end = endOfStreet(words) ?? words.length;
  const at = words.findIndex(
    (word, place) => place > end && !trails(word) && !(isStreetKind(word) && word.key !== 'st'),
  );
  return at < 0 ? undefined : at;
}

/** Where the state or province begins that the first `count` words end with. Its code may be a word too, as `Ct` is. */
function regionOf(cell: Cell, count: number, hasPostcode: boolean): number | undefined {
  const { words } = cell;
  const at = regionUpTo(cell, count - 1);
  if (at === undefined || at < 2) return undefined;
  const isInCapitals = /^[A-Z]{2,3}$/.test(textOf(cell, at, count - 1));
  if (!beside(words, at, -1)) return at;
  if (KINDS.has(words[at]?.key ?? ''))
    return isInCapitals && namesStreet(words.slice(0, at)) ? at : undefined;
  return hasPostcode || isInCapitals ? at : undefined;
}

/** Where the town begins, among the first `count` words. With no sign that the cell has one, only commas or the map tell. */
export function findTown(cell: Cell, count: number, hasPostcode: boolean): TownStart {
  const region = regionOf(cell, count, hasPostcode);
  const words = cell.words.slice(0, region ?? count);
  const sure = byCommas(words) ?? byMap(cell, words);
  if (sure !== undefined) return { at: sure, isGuess: false };
  const guessed = hasPostcode || region ? byWords(words) : undefined;
  if (guessed !== undefined) return { at: guessed, isGuess: true };
  const isRegionApart = region && !beside(cell.words, region, -1) && words.some(isName);
  return { at: isRegionApart ? region : count, isGuess: false };
}
