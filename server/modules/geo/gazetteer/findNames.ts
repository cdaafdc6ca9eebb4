import { valuesAt, valuesOneSlipFrom } from './keyIndex.ts';
import type { Gazetteer, Named, Spelling } from './model.ts';
import type { Word } from './readText.ts';
import { coresOf, isOneSlip, lettersOf, nameKeyOf } from './spelling.ts';
import { KINDS } from './streetWords.ts';

const LONGEST_NAME_WORDS = 8;
/** One slip makes a shorter name into too many others. */
const SHORTEST_WITH_SLIP = 4;

/** `partial` lacks a kind, as `Charles St` does of `North Charles Street`. */
export type Fit = 'whole' | 'partial' | 'slip';

/** Some words, up to but not including `to`. */
export interface Span {
  from: number;
  to: number;
}

export interface NameMatch extends Span {
  named: Named;
  fit: Fit;
}

export function spansOf(words: readonly Word[]): (Span & { texts: string[]; isOnePart: boolean })[] {
  return words.flatMap((first, from) =>
    words.slice(from, from + LONGEST_NAME_WORDS).map((last, more) => ({
      from,
      to: from + more + 1,
      texts: words.slice(from, from + more + 1).map(({ text }) => text),
      isOnePart: first.part === last.part,
    })),
  );
}

function isAmong(some: readonly string[], all: string): boolean {
  const left = all.split(' ');
  return some.every((kind) => left.includes(kind) && left.splice(left.indexOf(kind), 1));
}

const spellingsAt = ({ spellings }: Gazetteer, places: Iterable<number>): Spelling[] =>
  Array.from(places, (at) => spellings[at] as Spelling);

function asTyped(gazetteer: Gazetteer, texts: readonly string[]): [Spelling, Fit][] {
  const key = nameKeyOf(texts);
  const { core, kinds } = key;
  const byCore = coresOf(key).flatMap((each) => [...valuesAt(gazetteer.cores.forward, each)]);
  const byLetters = spellingsAt(gazetteer, valuesAt(gazetteer.letters.forward, lettersOf(texts)));
  const mayBePartial = kinds.length > 0 || /\D{4}/.test(core);
  return [
    ...byLetters.map((spelling): [Spelling, Fit] => [spelling, 'whole']),
    ...spellingsAt(gazetteer, byCore).flatMap((spelling): [Spelling, Fit][] => {
      if (spelling.kinds === kinds.join(' ')) return [[spelling, 'whole']];
      return mayBePartial && isAmong(kinds, spelling.kinds) ? [[spelling, 'partial']] : [];
    }),
  ];
}

const kindsOneSlipFrom = (word: string): string[] =>
  KINDS.has(word) || word.length < 2
    ? []
    : [...KINDS.keys()].filter((kind) => kind.length > 1 && isOneSlip(word, kind));

/** A slip never changes a number, nor one kind into another: `Park Cl` is not `Park Ct`. */
function slipsInName(gazetteer: Gazetteer, texts: readonly string[]): Spelling[] {
  const key = nameKeyOf(texts);
  const letters = lettersOf(texts);
  if (/\d/.test(letters) || letters.length <= SHORTEST_WITH_SLIP) return [];
  const inCore = coresOf(key).flatMap((core) =>
    core.length < SHORTEST_WITH_SLIP - 1 ? [] : valuesOneSlipFrom(gazetteer.cores, core),
  );
  const typedKinds = key.kinds.filter((kind) => kind.length > 1);
  return [
    ...spellingsAt(gazetteer, inCore).filter(({ kinds }) => kinds === key.kinds.join(' ')),
    ...spellingsAt(gazetteer, valuesOneSlipFrom(gazetteer.letters, letters)).filter(({ kinds }) =>
      isAmong(typedKinds, kinds),
    ),
  ].filter((spelling) => !/\d/.test(gazetteer.named[spelling.named]?.name ?? ''));
}

/** `meant` has, for each word, the kinds that it could be a slip for. */
function slipsInKind(gazetteer: Gazetteer, texts: readonly string[], meant: readonly string[][]): Spelling[] {
  return meant
    .flatMap((kinds, at) => kinds.flatMap((kind) => asTyped(gazetteer, texts.with(at, kind))))
    .flatMap(([spelling, fit]) => (fit === 'whole' && texts.length > 1 ? spelling : []));
}

/** Each street and place that some of the words could name, with its best fit to those words. */
export function findNames(gazetteer: Gazetteer, words: readonly Word[], withSlips: boolean): NameMatch[] {
  const meant = words.map(({ text }) => (withSlips ? kindsOneSlipFrom(text) : []));
  return spansOf(words).flatMap(({ from, to, texts, isOnePart }) => {
    const slips =
      withSlips && isOnePart
        ? [...slipsInName(gazetteer, texts), ...slipsInKind(gazetteer, texts, meant.slice(from, to))]
        : [];
    const fits = new Map<number, Fit>(slips.map(({ named }) => [named, 'slip']));
    for (const [{ named }, fit] of asTyped(gazetteer, texts))
      if (fit === 'whole' || (isOnePart && fits.get(named) !== 'whole')) fits.set(named, fit);
    return [...fits].map(([at, fit]) => ({ from, to, fit, named: gazetteer.named[at] as Named }));
  });
}
