import { range } from '../../../../../../domain/collections/lists.ts';
import { type CellWord, hasDigit, isHouseNumber, namesStreet, wordsOfCell } from './cellWords.ts';
import { countryNamed, formsOf } from './countryForms.ts';
import { type Cell, type FoundPostcode, findPostcode } from './findPostcode.ts';
import { findTown } from './findTown.ts';
import type { MapNames } from './mapNames.ts';

/** Between them they have every word of the cell, but for a label of the postcode. */
export interface SplitCell {
  /** With any building and flat. */
  street: string;
  /** With any district, region and country. */
  town: string;
  postcode?: string;
  isGuess: boolean;
}

/** Two lines and a postcode hold no more, and the work grows faster than the words. */
const LONGEST_CELL = 600;
const MOST_WORDS = 50;
const LONGEST_COUNTRY = 4;

const trimmed = (text: string): string =>
  text.replace(/^[\s,;|:.，、–〒-]+|[\s,;|:，、–〒-]+$/g, '').replace(/^\)\s*,?\s*|\s*\($/g, '');

const joined = (...texts: string[]): string => texts.map(trimmed).filter(Boolean).join(', ');

/** Another country must have a part of its own, as `New Mexico` is not one. */
function countryAtEnd(words: readonly CellWord[], own: string): { at: number; country: string } | undefined {
  for (const at of range(Math.max(2, words.length - LONGEST_COUNTRY), words.length - 1)) {
    const key = words
      .slice(at)
      .map((word) => word.key)
      .join('');
    const isApart = words[at]?.part !== words[at - 1]?.part || hasDigit(words[at - 1]);
    const country = key === own.toLowerCase() && isApart ? own : countryNamed(key);
    if (country && (country === own || isApart)) return { at, country };
  }
}

/** `1010 Wien, Graben 5`, or `Wien 1010, Graben 5`: the street comes last. */
function townFirst(
  { text, words }: Cell,
  found: FoundPostcode,
  before: string,
): Omit<SplitCell, 'isGuess'> | undefined {
  const rest = words.slice(found.last + 1);
  const hasStreetBefore =
    words.slice(0, found.first).some(hasDigit) || namesStreet(words.slice(0, found.first));
  const house = words.findIndex((_word, at) => at > found.last && isHouseNumber(words, at));
  if (found.first > 0 && (hasStreetBefore || house < 0)) return undefined;
  const [first] = rest;
  const next = rest.find(({ part }) => part !== first?.part);
  const opening = rest.filter(({ part }) => part === first?.part);
  const opensWithTown =
    next &&
    house >= 0 &&
    !opening.some(hasDigit) &&
    !namesStreet(opening) &&
    rest.slice(opening.length).some((word) => !hasDigit(word));
  const [from, to] = [words[found.last]?.to, opensWithTown ? next.from : words[found.last]?.to];
  return { street: trimmed(text.slice(to)), town: joined(before, text.slice(from, to)) };
}

function linesOf(cell: Cell, found: FoundPostcode | undefined): SplitCell {
  const { text, words } = cell;
  const count = found?.first ?? words.length;
  const end = found ? words[found.first]?.from : words.at(-1)?.to;
  const after = text.slice(found ? words[found.last]?.to : end);
  const reversed = found && townFirst(cell, found, text.slice(0, end));
  if (reversed) return { ...reversed, isGuess: false };
  const hasTownAfter = found && cell.forms.putsPostcodeFirst && found.last < words.length - 1;
  const { at, isGuess } = hasTownAfter ? { at: count, isGuess: false } : findTown(cell, count, !!found);
  if (!found && at === count && !/[\p{L}\d]/u.test(after)) return { street: text, town: '', isGuess };
  const cut = at < count ? words[at]?.from : end;
  return {
    street: trimmed(text.slice(0, cut)),
    town: found ? joined(text.slice(cut, end), after) : trimmed(text.slice(cut)),
    isGuess,
  };
}

/** A whole address, read by its country's order and form of postcode. A country that it ends with overrides `country`. */
export function splitCell(text: string, country: string, names?: MapNames): SplitCell {
  const all = text.length > LONGEST_CELL ? undefined : wordsOfCell(text);
  if (!all || all.length > MOST_WORDS) return { street: text, town: '', isGuess: false };
  const named = countryAtEnd(all, country);
  const own = { text, words: all, forms: formsOf(country), names };
  const there = named && { ...own, words: all.slice(0, named.at), forms: formsOf(named.country) };
  const foundThere = there && findPostcode(there);
  // With no postcode of its own form, `Georgia` or `Lebanon` is more likely a place at home.
  const cell = there && (foundThere || named.country === country) ? there : own;
  const found = cell === there ? foundThere : findPostcode(own);
  const lines = linesOf(cell, found);
  return { ...lines, postcode: found?.postcode, isGuess: lines.isGuess || found?.isSure === false };
}
