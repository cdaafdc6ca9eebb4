import { range } from '../../../../domain/collections/lists.ts';
import type { HouseNumber } from './model.ts';
import { isNumber, wordsIn } from './spelling.ts';
import { NUMBER_ENDINGS, UNITS } from './streetWords.ts';

/** A longer range is a block of flats or a slip, and no row of doors. */
const LONGEST_RANGE = 40;

export const isNumberEnding = (word = ''): boolean => /^\p{L}$/u.test(word) || NUMBER_ENDINGS.has(word);

export const numberKeyOf = (words: readonly string[]): string =>
  words.map((word, at) => (isNumber(word) && isNumber(words[at - 1]) ? `-${word}` : word)).join('');

function impliedBy(label: string): string[] {
  const [, low = '', joint, high = ''] = /^(\d+\p{L}?) ?(-|–|to|\/|&) ?(\d+\p{L}?)$/iu.exec(label) ?? [];
  if (!joint) return [];
  const [from = 0, to = 0] = [low, high].map((end) => Number.parseInt(end, 10)).sort((a, b) => a - b);
  const between = /[/&]/.test(joint) || to - from > LONGEST_RANGE ? [] : range(from + 1, to - 1);
  return [
    low,
    high,
    ...between.filter((door) => (to - from) % 2 === 1 || (door - from) % 2 === 0).map(String),
  ];
}

function numberOf(label: string, isImplied: boolean): HouseNumber[] {
  const words = wordsIn(label).filter((word) => word !== 'to');
  const isUnit = UNITS.has(words[0] ?? '');
  const isDoor = isNumber(words[0]);
  if (!isUnit && !isDoor) return [];
  const end = isUnit ? -1 : words.findIndex((word) => !isNumber(word) && !isNumberEnding(word));
  const key = numberKeyOf(end < 0 ? words : words.slice(0, end));
  return [{ label, key, door: isDoor ? Number(words[0]?.slice(0, 9)) : 0, isImplied }];
}

/** All that one `addr:housenumber` stands for. It is free text: `12b`, `1;3;5`, `10-14`, `Unit 7`, `8, 2. floor`. */
export function numbersIn(tag: string): HouseNumber[] {
  const [first = '', ...rest] = tag.split(/[;,]/).map((label) => label.trim());
  const isAnother = (label: string): boolean =>
    /^\d+ ?\p{L}?$/u.test(label) || wordsIn(label)[0] === wordsIn(first).find((word) => UNITS.has(word));
  return [first, ...rest.filter(isAnother)].flatMap((label) => [
    ...numberOf(label, false),
    ...impliedBy(label).flatMap((each) => numberOf(each, true)),
  ]);
}
