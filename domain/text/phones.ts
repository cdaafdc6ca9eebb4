import { isSupportedCountry, parsePhoneNumberFromString } from 'libphonenumber-js/min';

/** Gives E.164. Numbers are judged by length alone, so ranges that are reserved or newly issued pass. */
export function readPhone(text: string, country: string | null): string | null {
  const home = country && isSupportedCountry(country) ? country : undefined;
  const phone = parsePhoneNumberFromString(text, home);
  return phone?.isPossible() ? phone.number : null;
}
