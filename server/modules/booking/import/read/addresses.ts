import { toNormalised } from 'postcode';
import { joinAddress } from '../../../../../domain/orders/addresses.ts';
import { formsOf } from './addresses/countryForms.ts';
import type { MapNames } from './addresses/mapNames.ts';
import { splitCell } from './addresses/splitCell.ts';

/** Spreadsheets drop the noughts that a postcode starts with. */
function withItsNoughts(text: string, country: string): string {
  const { isPostcode, examples } = formsOf(country);
  if (!/^\d+$/.test(text) || isPostcode(text)) return text;
  const padded = examples.some((each) => each.startsWith('00')) ? [`0${text}`, `00${text}`] : [`0${text}`];
  return padded.find(isPostcode) ?? text;
}

export const usualPostcode = (text: string, country: string): string =>
  toNormalised(text) ?? withItsNoughts(text, country).toUpperCase();

interface Lines {
  address_line_1: string | undefined;
  address_line_2: string | undefined;
  postal_code: string | undefined;
}

interface Help {
  /** Of the city's map, if it has one. */
  names?: MapNames;
  /** Told when an address in one cell could have been split otherwise. */
  onGuess?: () => void;
}

const inOneLine = (text: string): string =>
  text.replace(/\s+/g, (blank) => (blank.includes('\n') ? ', ' : ' '));

/** A town is said once, though two columns have it. */
function secondLine(...parts: (string | undefined)[]): string | undefined {
  const isSaid = (part: string, at: number): boolean =>
    parts.slice(0, at).some((each) => each?.toLowerCase().split(/, */).includes(part.toLowerCase()));
  return parts.filter((part, at) => part && !isSaid(part, at)).join(', ') || undefined;
}

/** With no postcode given apart, the first line may hold the whole address. Its town then goes to the second. */
export function readAddress(
  given: Partial<Lines> & { house_number?: string; town?: string },
  country: string,
  { names, onGuess }: Help = {},
): Lines {
  const { address_line_1: street, house_number: number = '', address_line_2, town, postal_code } = given;
  // Some exports write a whole number as 12.0.
  const line = street && inOneLine(joinAddress({ number: number.replace(/\.0$/, ''), street }, country));
  if (!line || postal_code)
    return {
      address_line_1: line,
      address_line_2: secondLine(address_line_2, town),
      postal_code: postal_code && usualPostcode(postal_code, country),
    };
  // A town's cell may hold the postcode too: `Portland, OR 97211`.
  const isWhole = /\d/.test(town ?? '') && !splitCell(line, country, names).postcode;
  const split = splitCell(isWhole ? `${line}, ${town}` : line, country, names);
  if (split.isGuess) onGuess?.();
  return {
    address_line_1: split.street,
    address_line_2: secondLine(address_line_2, split.town, isWhole ? undefined : town),
    postal_code: split.postcode && (toNormalised(split.postcode) ?? split.postcode.toUpperCase()),
  };
}
