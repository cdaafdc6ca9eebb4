// Both packages are made from the address metadata of Google's libaddressinput.

import { formatAddress } from 'localized-address-format';
import { getAllCountries, getCountryByCode, getSubdivisions } from 'postal-code-checker';
import { memoize } from '../../../../../../domain/collections/memoize.ts';
import { LANGUAGES } from '../../../../../../domain/text/languages.ts';
import { wordsIn } from '../../../../geo/gazetteer/spelling.ts';

export interface CountryForms {
  isPostcode: (text: string) => boolean;
  examples: string[];
  /** As in `10115 Berlin` or `1051 Budapest`, and not as in `Seattle WA 98101`. */
  putsPostcodeFirst: boolean;
  /** Its states or provinces, by code and by name, as `keyOf` gives them. */
  regions: Set<string>;
}

export const keyOf = (text: string): string => wordsIn(text).join('');

/**
 * Where the metadata would not do for running text. Its Irish form takes any seven letters, and its British and
 * Canadian ones refuse a slip that is plainly still the postcode. India's is often typed in halves.
 */
const OWN_FORMS: Record<string, RegExp> = {
  GB: /^[A-Z]{1,2}\d[A-Z\d]? ?\d[A-Z]{2}$/,
  CA: /^[A-Z]\d[A-Z][ -]?\d[A-Z]\d$/,
  IE: /^[A-Z]\d[\dW] ?[A-Z][\dA-Z]{3}$/,
  IN: /^[1-9]\d\d ?\d{3}$/,
};

export const formsOf = memoize((country: string): CountryForms => {
  const { postalCodePatterns = [], examplePostalCodes = [] } = getCountryByCode(country) ?? {};
  const own = OWN_FORMS[country];
  const patterns = own ? [own] : postalCodePatterns.map((pattern) => new RegExp(pattern.slice(1, -1)));
  const parts = { addressLines: ['<street>'], postalCode: '<code>', locality: '<town>' };
  const layout = formatAddress({ postalCountry: country, ...parts }).join();
  const placeOf = (part: string): number => layout.indexOf(`<${part}>`);
  return {
    isPostcode: (text) => patterns.some((pattern) => pattern.test(text.toUpperCase())),
    examples: examplePostalCodes,
    putsPostcodeFirst: placeOf('code') < placeOf('town') || placeOf('town') < placeOf('street'),
    regions: new Set(
      getSubdivisions(country)
        .flatMap(({ code, name }) => [keyOf(code), keyOf(name)])
        .filter((key) => !/\d/.test(key)),
    ),
  };
});

const SHORT_NAMES = { GB: ['uk', 'england', 'scotland', 'wales'], US: ['usa', 'unitedstatesofamerica'] };

let countries: Map<string, string> | undefined;

/** By its name in one of our languages, or in its own. */
export function countryNamed(key: string): string | undefined {
  const namesIn = memoize((locale: string) => new Intl.DisplayNames(locale, { type: 'region' }));
  countries ??= new Map([
    ...getAllCountries().flatMap(({ countryCode: code }) =>
      [...LANGUAGES, new Intl.Locale(`und-${code}`).maximize().language].map(
        (locale) => [keyOf(namesIn(locale).of(code) ?? code), code] as const,
      ),
    ),
    ...Object.entries(SHORT_NAMES).flatMap(([code, names]) => names.map((name) => [name, code] as const)),
  ]);
  return countries.get(key);
}
