/** No 0, 1, I, L, O or U: a number gets read down the phone and off a smudged label. */
const ALPHABET = '23456789ABCDEFGHJKMNPQRSTVWXYZ';

/** A code such as `K7M-4QX`. `randomBelow` gives a whole number from 0 up to its argument. */
export function orderNumber(randomBelow: (limit: number) => number): string {
  const triple = (): string =>
    Array.from({ length: 3 }, () => ALPHABET[randomBelow(ALPHABET.length)]).join('');
  return `${triple()}-${triple()}`;
}
