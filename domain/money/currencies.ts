const EURO = 'AD AT BE BG CY DE EE ES FI FR GR HR IE IT LT LU LV MC ME MT NL PT SI SK SM'.split(' ');
/** A currency's code begins with its country's. */
const OTHERS =
  `AED ARS AUD BRL CAD CHF CLP CNY COP CZK DKK GBP HKD HUF IDR ILS INR ISK JPY KES KRW MAD MXN MYR NGN
  NOK NZD PEN PHP PLN RON SAR SEK SGD THB TRY UAH USD UYU VND ZAR`.split(/\s+/);

/** For where no city says. Undefined for a country that is not listed. */
export const usualCurrencyOf = (country: string): string | undefined =>
  EURO.includes(country) ? 'EUR' : OTHERS.find((code) => code.slice(0, 2) === country);
