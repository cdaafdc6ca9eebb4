// The words of an address in one cell, and what can be told of each from its neighbours.

import { plain } from '../../../../geo/gazetteer/spelling.ts';
import { ENDING, FILLERS, KINDS, UNITS } from '../../../../geo/gazetteer/streetWords.ts';

export interface CellWord {
  /** As `plain` leaves it. */
  key: string;
  from: number;
  to: number;
  /** Counts the commas before it. */
  part: number;
  /** What stands between it and the word before. */
  gap: string;
}

const setOf = (words: string): Set<string> => new Set(words.trim().split(/\s+/));

const WORD = /[\p{Script=Latin}\p{M}\d'’]+|[\p{L}\p{M}]+/gu;

export function wordsOfCell(text: string): CellWord[] {
  let [part, end] = [0, 0];
  return [...text.matchAll(WORD)].map(({ 0: word, index }) => {
    const gap = text.slice(end, index);
    if (end > 0 && /[,;|，、]| [-–] /.test(gap)) part++;
    end = index + word.length;
    return { key: plain(word).trim(), from: index, to: end, part, gap };
  });
}

export const hasDigit = (word?: CellWord): boolean => /\d/.test(word?.key ?? '');

/** The word that is `step` places on, if no comma comes between. */
export function beside(words: readonly CellWord[], at: number, step: number): CellWord | undefined {
  const other = words[at + step];
  return other?.part === words[at]?.part ? other : undefined;
}

/** The kinds that towns' names have too, and single letters. */
const WEAK_KINDS =
  setOf(`saint sankt sint ste sainte sta santa sto santo gen general prof professor doctor pk park mt
  mount ft fort hts heights ind industrial est estate ctr centre center north nth south sth east west ne northeast nw
  northwest se southeast sw southwest upr upper lwr lower gt great al grove gardens`);

export const isStreetKind = ({ key }: CellWord): boolean =>
  (KINDS.has(key) && key.length > 1 && !WEAK_KINDS.has(key)) || ENDING.test(key);

/** `St` is a street after a name, and a saint before one. */
export const namesStreet = (words: readonly CellWord[]): boolean =>
  words.some((word, at) => isStreetKind(word) && (word.key !== 'st' || at > 0));

const FLOORS = setOf('floor flr fl level stock etage og eg piso planta andar piano krs kerros');

/** Besides the flats, these are followed by a number that is not the house's or the postcode. */
const NUMBERED =
  setOf(`ste spc space lot bldg building block plot shop office dept pmb box postfach postbus postboks
  apartado bp cs postal pl km tel phone ph mob mobile cell code gate buzzer ref order conj conjunto cj ap depto dpto
  oficina local loja lote`);

/** Whether the word is the number of a flat, a box or the like. No floor has three digits. */
export function isUnitNumber(words: readonly CellWord[], at: number): boolean {
  const [word, before] = [words[at], beside(words, at, -1)?.key ?? ''];
  if (FLOORS.has(before)) return (word?.key.length ?? 0) < 3;
  // `Pl` is a Finnish post box, and after a name a place.
  if (before === 'pl' && beside(words, at, -2)) return false;
  return /#/.test(word?.gap ?? '') || UNITS.has(before) || NUMBERED.has(before);
}

/** Roads that go by a number. */
export const ROUTES = setOf('highway hwy route rte ruta fm cr sr rr interstate');

/** Not a flat's, nor part of the street's name as in `Calle 50`, `5th Avenue` or `Rue du 11 Novembre`. */
export function isHouseNumber(words: readonly CellWord[], at: number): boolean {
  const [word, before, after] = [words[at], beside(words, at, -1), beside(words, at, 1)];
  if (word?.key === 'sn' || (word?.key === 'n' && before?.key === 's')) return true;
  if (!word || !hasDigit(word) || /^\d+(st|nd|rd|th)$/.test(word.key)) return false;
  if (isUnitNumber(words, at) && !word.gap.includes('#')) return false;
  if (!before) return true;
  const isStreetsName = KINDS.has(before.key) && !beside(words, at, -2) && after !== undefined;
  return !isStreetsName && !FILLERS.has(before.key) && after?.key !== 'de';
}
