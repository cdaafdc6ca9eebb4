import { CUT_ENDING, ENDING, FILLERS, KINDS, ORDINALS } from './streetWords.ts';

const UNACCENTED: Record<string, string> = { ß: 'ss', ø: 'o', æ: 'ae', œ: 'oe', ł: 'l', đ: 'd', ı: 'i' };

/** Lower case, with no accents or apostrophes. */
export const plain = (text: string): string =>
  text
    .replace(/[ºª°]/g, ' ')
    .normalize('NFKD')
    .toLowerCase()
    .replace(/[\p{M}'’`]/gu, '')
    .replace(/[ßøæœłđı]/g, (letter) => UNACCENTED[letter] ?? letter);

/** A run of letters, a number, or an ordinal such as `33rd`. */
export const WORD = /\d+(?:st|nd|rd|th)\b|\d+|\p{L}+/gu;

export const isNumber = (word = ''): boolean => /^\d+$/.test(word);

export const partEndings = (text: string): string => text.replace(CUT_ENDING, ' $1 ');

export const wordsIn = (text: string): string[] => plain(text).match(WORD) ?? [];

/** What all the spellings of one name have in common. */
export interface NameKey {
  /** Its own words, run together: `marys` of `St Mary's Road`. A name that has none goes by its kinds. */
  core: string;
  /** In their short forms, sorted. */
  kinds: string[];
}

/** `Müller` is also typed `Mueller`. */
export const withoutUmlauts = (word: string): string => word.replace(/([aou])e/g, '$1').replaceAll('aa', 'a');

export function nameKeyOf(words: readonly string[]): NameKey {
  const kinds: string[] = [];
  let core = '';
  for (const word of words) {
    if (FILLERS.has(word)) continue;
    const [, stem = word, ending = ''] = KINDS.has(word) ? [word, '', word] : (ENDING.exec(word) ?? []);
    core += ORDINALS.get(stem) ?? stem.replace(/(?<=\d)\D+/, '');
    if (ending) kinds.push(KINDS.get(ending) ?? ending);
  }
  kinds.sort();
  return { core: core || kinds.join('.'), kinds };
}

export const coresOf = ({ core }: NameKey): string[] =>
  core ? [...new Set([core, withoutUmlauts(core)])] : [];

/** All of a name's letters. `ß` is typed as one or two, and a slip on it is one slip. */
export const lettersOf = (words: readonly string[]): string => words.join('').replaceAll('ss', 's');

/** Whether one letter added, left out, changed or swapped with the next makes `a` into `b`. */
export function isOneSlip(a: string, b: string): boolean {
  if (Math.abs(a.length - b.length) > 1 || a === b) return false;
  let at = 0;
  while (a[at] === b[at]) at++;
  const restsAgree = (skipA: number, skipB: number): boolean => a.slice(at + skipA) === b.slice(at + skipB);
  const isSwap = a[at] === b[at + 1] && a[at + 1] === b[at] && restsAgree(2, 2);
  return isSwap || restsAgree(1, 1) || restsAgree(1, 0) || restsAgree(0, 1);
}

/** People add their country's letters, or a ZIP code's last four. */
export const POSTCODE_EXTRAS = /^[a-z]{1,3}-(?=\d{4})|(?<=^\d{5})-\d{4}$/g;

/** Without leading zeros, which a spreadsheet drops. */
export const postcodeKeyOf = (postcode: string): string =>
  plain(postcode)
    .trim()
    .replace(POSTCODE_EXTRAS, '')
    .replace(/[^a-z\d]/g, '')
    .replace(/^0+(?=\d+$)/, '');

/** The beginning that a postcode shares with its neighbours. */
export const districtOf = (key: string): string => key.slice(0, isNumber(key) ? -2 : -3);

export const shapeOf = (postcode: string): string =>
  plain(postcode)
    .replace(/[^a-z\d]/g, '')
    .replace(/[a-z]/g, 'a')
    .replace(/\d/g, '9');
