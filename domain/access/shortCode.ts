const BASE64URL = 'ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789-_';
/** Crockford's 32, without the letters that look like digits. */
const SYMBOLS = '0123456789ABCDEFGHJKMNPQRSTVWXYZ';
const LENGTH = 10;

const grouped = (symbols: string): string => `${symbols.slice(0, LENGTH / 2)}-${symbols.slice(LENGTH / 2)}`;

/** Fifty of the random bits in a sign-in link's token, to be typed. A phone that has the link can so show them too. */
export const shortCodeOf = (token: string): string =>
  grouped(
    [...token.slice(0, LENGTH)].map((each) => SYMBOLS[BASE64URL.indexOf(each) % SYMBOLS.length]).join(''),
  );

/** As `shortCodeOf` gives it, whatever the case, the spacing and the look-alikes. */
export const tidyShortCode = (typed: string): string =>
  grouped(
    typed
      .toUpperCase()
      .replace(/[^A-Z0-9]/g, '')
      .replaceAll('O', '0')
      .replace(/[IL]/g, '1'),
  );

/** The token in a sign-in link, or in its fragment. */
export const tokenInLink = (link: string): string | undefined => /#code=([\w-]+)/.exec(link)?.[1];
