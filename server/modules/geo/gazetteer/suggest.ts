import { groupBy } from '../../../../domain/collections/lists.ts';
import type { Suggestion } from '../../../../domain/geo/addressBook.ts';
import { middleOfBox } from '../../../../domain/geo/boxes.ts';
import { metresBetween, type Point } from '../../../../domain/geo/points.ts';
import { joinAddress } from '../../../../domain/orders/addresses.ts';
import { readingsFor } from './findAddress.ts';
import { buildingsOf } from './findDoor.ts';
import { valuesAt, valuesStarting } from './keyIndex.ts';
import { type Gazetteer, type House, houseAt, housesOn, type Named, type Postcode } from './model.ts';
import { readText } from './readText.ts';
import { isNumber, plain, postcodeKeyOf, wordsIn } from './spelling.ts';
import { KINDS } from './streetWords.ts';

/** Of a beginning that thousands of names share, only so many are looked at. The next letter narrows them. */
const MOST_NAMES_READ = 3000;
/** Of streets that lack the typed number. */
const MOST_GUESSES = 3;

const suggestion = (
  address_line_1: string | null,
  postal_code: string | null,
  location: Point,
  more: Pick<Suggestion, 'locality' | 'is_rough'>,
): Suggestion => ({ source: 'map', address_line_1, postal_code, location, ...more });

const ofHouse = (
  { country }: Gazetteer,
  { name, locality }: Named,
  { label, postcode, point }: House,
): Suggestion =>
  suggestion(joinAddress({ number: label, street: name }, country), postcode, point, { locality });

function ofNamed({ name, line, postcode, point, locality, box }: Named): Suggestion {
  if (box) return suggestion(name, null, point, { locality, is_rough: true });
  return suggestion(line ? `${name}, ${line}` : name, postcode, point, { locality });
}

/** The houses of a whole postcode, or the postcodes that begin so. */
function inPostcode(gazetteer: Gazetteer, text: string, limit: number): Suggestion[] {
  const { postcodes, postcodeKeys, houses, named } = gazetteer;
  const key = postcodeKeyOf(text);
  const [whole] = valuesAt(postcodeKeys, key);
  if (whole === undefined || (isNumber(key) && text.length < (postcodes[whole]?.label.length ?? 0))) {
    const begun = /\D\d/.test(key) ? valuesStarting(postcodeKeys, key).subarray(0, limit) : [];
    return Array.from(begun, (at) => postcodes[at] as Postcode).map(({ label, box }) =>
      suggestion(null, label, middleOfBox(box), { is_rough: true }),
    );
  }
  const found: Suggestion[] = [];
  for (
    let at = houses.postcode.indexOf(whole);
    at >= 0 && found.length < limit;
    at = houses.postcode.indexOf(whole, at + 1)
  ) {
    const street = named.find(({ houses: [, to] = [0, 0] }) => at < to) as Named;
    found.push(ofHouse(gazetteer, street, houseAt(gazetteer, at)));
  }
  return found;
}

const begins = (word: string, typed: string): boolean =>
  word.startsWith(typed) || (KINDS.has(typed) && KINDS.get(typed) === KINDS.get(word));

/** The names in which each typed word begins a word. Those that begin as the text does come first, then the nearest. */
function namesBegun(gazetteer: Gazetteer, typed: readonly string[]): Named[] {
  const telling = typed.filter((word) => !KINDS.has(word));
  const [first, second] = (telling.length > 0 ? telling : typed).map((word) =>
    valuesStarting(gazetteer.words, word),
  );
  // The second word may be the town's, which is not in the index, so it is turned to only if the first is too common.
  const isCommon = first && first.length > MOST_NAMES_READ;
  const candidates = (isCommon && second?.length && second.length < first.length ? second : first)?.subarray(
    0,
    MOST_NAMES_READ,
  );
  return [...new Set(candidates)]
    .flatMap((at) => {
      const named = gazetteer.named[at] as Named;
      const words = wordsIn([named.name, named.line, named.locality].join(' '));
      if (!typed.every((each) => words.some((word) => begins(word, each)))) return [];
      const rank = Number(!begins(words[0] ?? '', typed[0] ?? '')) * 2 + Number(!named.box);
      return [{ named, rank, metres: metresBetween(named.point, gazetteer.centre) }];
    })
    .sort((a, b) => a.rank - b.rank || a.metres - b.metres)
    .map(({ named }) => named);
}

function housesAlong(
  gazetteer: Gazetteer,
  streets: readonly Named[],
  key: RegExp,
  limit: number,
): Suggestion[] {
  const found: Suggestion[] = [];
  for (const street of streets) {
    if (found.length >= limit) break;
    const houses = housesOn(gazetteer, street, (number) => key.test(number.key));
    for (const same of groupBy(houses, (house) => house.key).values())
      found.push(...buildingsOf(same, '').map((house) => ofHouse(gazetteer, street, house)));
  }
  return found;
}

function asBegun(gazetteer: Gazetteer, text: string, limit: number): Suggestion[] {
  const [number = ''] = /\b\d+[a-z]?\b/.exec(text) ?? [];
  const names = namesBegun(gazetteer, wordsIn(text.replace(number, ' ')));
  if (!number) return names.slice(0, limit).map(ofNamed);
  const whole = housesAlong(gazetteer, names, new RegExp(`^${number}$`), limit);
  const guessed = whole.length > 0 ? [] : names.filter(({ box }) => box).slice(0, MOST_GUESSES);
  // A number at the end may still grow. Any other may only lack its letter.
  const longer = new RegExp(`^${number}${text.endsWith(number) ? '.' : '\\D'}`);
  return [
    ...whole,
    ...guessed.flatMap(({ name }) => asRead(gazetteer, `${number} ${name}`)),
    ...housesAlong(gazetteer, names, longer, limit),
  ];
}

/** For a whole address, which may have a slip, a flat or a postcode in it. */
function asRead(gazetteer: Gazetteer, address_line_1: string): Suggestion[] {
  const readings = readingsFor(gazetteer, readText(gazetteer, { address_line_1 })).filter(
    ({ isElsewhere }) => !isElsewhere,
  );
  return readings
    .filter(({ cost }) => cost <= (readings[0]?.cost ?? 0) + 4)
    .map(({ line, postcode, point, level, match: { named } }) => {
      if (level === 'place') return ofNamed(named);
      const { locality } = named;
      return level === 'house'
        ? suggestion(line, postcode, point, { locality })
        : suggestion(line, null, point, { locality, is_rough: true });
    });
}

/** What the map has for an address that is still being typed. */
export function suggestFromMap(gazetteer: Gazetteer, text: string, limit: number): Suggestion[] {
  const byName = /\p{L}/u.test(text) ? asBegun(gazetteer, plain(text), limit) : [];
  const begun = [...inPostcode(gazetteer, text, limit), ...byName];
  const all = begun.length > 0 ? begun : asRead(gazetteer, text);
  const alike = groupBy(all, (each) => [each.address_line_1, each.postal_code, each.locality].join());
  return [...alike.values()].map(([first]) => first).slice(0, limit);
}
