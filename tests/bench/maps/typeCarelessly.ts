import { pick } from '../../../domain/collections/random.ts';

const SHORT = {
  ...{ Road: 'Rd', Street: 'St.', Avenue: 'Ave', Drive: 'Dr', Close: 'Cl', Crescent: 'Cres', Place: 'Pl' },
  ...{ Lane: 'Ln', Court: 'Ct', Terrace: 'Terr', North: 'N', South: 'S.', East: 'E', West: 'W', Saint: 'St' },
};

function withSlip(street, random) {
  const at = pick(
    [...street].flatMap((letter, place) => (/\p{L}/u.test(letter) ? place : [])),
    random,
  );
  const letter = pick([...'abcdefghijklmnopqrstuvwxyz'], random);
  const [head, own, next, tail] = [
    street.slice(0, at),
    street[at],
    street[at + 1] ?? '',
    street.slice(at + 2),
  ];
  const swapped = /\p{L}/u.test(next) ? next + own : own + own + next;
  return head + pick([next, letter + next, own + letter + next, swapped], random) + tail;
}

const unaccented = (text) => text.normalize('NFD').replace(/\p{M}/gu, '');

/** Each habit changes the parts of an address. */
const HABITS = {
  'lower case': (typed) => ({ ...typed, cased: (text) => text.toLowerCase() }),
  capitals: (typed) => ({ ...typed, cased: (text) => text.toUpperCase() }),
  'no accents': (typed) => ({ ...typed, street: unaccented(typed.street).replaceAll("'", '') }),
  'short forms': (typed) => ({
    ...typed,
    street: typed.street.replace(/\w+/g, (word) => SHORT[word] ?? word),
  }),
  'number at the other end': (typed) => ({ ...typed, isNumberFirst: !typed.isNumberFirst }),
  '55 b': (typed) => ({ ...typed, number: typed.number.replace(/(\d) ?([a-z])/i, '$1 $2') }),
  'a flat': (typed, random) => ({
    ...typed,
    flat: pick(['Flat 2, @', 'Flat 3b @', '@, Apt 4', '@ #12'], random),
  }),
  'one cell': (typed) => ({ ...typed, isOneCell: true }),
  'a slip': (typed, random) => ({ ...typed, street: withSlip(typed.street, random) }),
  'no postcode': (typed) => ({ ...typed, postcode: undefined }),
};

/** An address with one to three careless habits. */
export function typeCarelessly(address, town, random) {
  const habits = Object.keys(HABITS).filter(
    Set.prototype.has,
    new Set([1, 2, 3].slice(0, pick([1, 2, 3], random)).map(() => pick(Object.keys(HABITS), random))),
  );
  const start = { ...address, isNumberFirst: town.country !== 'FI', flat: '@', cased: (text) => text };
  const { number, street, postcode, isNumberFirst, flat, isOneCell, cased } = habits.reduce(
    (typed, habit) => HABITS[habit](typed, random),
    start,
  );
  const line = flat.replace('@', isNumberFirst ? `${number} ${street}` : `${street} ${number}`);
  const rest = (town.country === 'FI' ? [postcode, town.name] : [town.name, postcode])
    .filter(Boolean)
    .join(' ');
  return {
    habits,
    address_line_1: cased(isOneCell ? [line, rest].join(pick([', ', ' '], random)) : line),
    postal_code: isOneCell || !postcode ? null : cased(postcode),
  };
}
