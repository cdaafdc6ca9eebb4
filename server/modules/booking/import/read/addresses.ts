import { toNormalised } from 'postcode';
import { joinAddress } from '../../../../../domain/orders/addresses.ts';

const UK_POSTCODE = /\b[A-Z]{1,2}\d[A-Z\d]? ?\d[A-Z]{2}\b/i;
const OTHER_POSTCODE = /\b(\d{4} ?[A-Z]{2}|\d{4,5}(-\d{3,4})?|[A-Z]\d[A-Z] ?\d[A-Z]\d)\b/;
/** Spreadsheets drop the zero that some of their postcodes start with. */
const FIVE_DIGITS = ['DE', 'ES', 'FR', 'IT', 'US', 'FI', 'MX'];

export function usualPostcode(text: string, country: string): string {
  if (FIVE_DIGITS.includes(country) && /^\d{4}$/.test(text)) return `0${text}`;
  return toNormalised(text) ?? text.toUpperCase();
}

interface Lines {
  address_line_1: string | undefined;
  postal_code: string | undefined;
}

/** `7 Park Road, Newport NP19 9BQ` in one cell. The town is left out, as an order has its city. */
function splitWholeAddress(text: string): Lines {
  const parts = text.split(/[,\n]/).map((part) => part.trim());
  const pattern = UK_POSTCODE.test(text) ? UK_POSTCODE : OTHER_POSTCODE;
  const at = parts.findLastIndex(
    (part, index) => (index > 0 || pattern === UK_POSTCODE) && pattern.test(part),
  );
  const postal_code = pattern.exec(parts[at] ?? '')?.[0];
  if (!postal_code) return { address_line_1: text, postal_code };
  const street = parts.slice(0, Math.max(at, 1));
  const hasTownBefore = parts[at] === postal_code && street.length > 1 && !/\d/.test(street.at(-1) ?? '');
  const line = (hasTownBefore ? street.slice(0, -1) : street).join(', ');
  return { address_line_1: line.replace(postal_code, '').trim(), postal_code };
}

export function readAddress(
  given: { address_line_1?: string; house_number?: string; postal_code?: string },
  country: string,
): Lines {
  const { address_line_1: street, house_number: number = '', postal_code } = given;
  // Some exports write a whole number as 12.0.
  const line = street && joinAddress({ number: number.replace(/\.0$/, ''), street }, country);
  const lines = line && !postal_code ? splitWholeAddress(line) : { address_line_1: line, postal_code };
  return {
    address_line_1: lines.address_line_1?.replaceAll('\n', ', ').replace(/\s+/g, ' '),
    postal_code: lines.postal_code && usualPostcode(lines.postal_code, country),
  };
}
