import { type ReactElement, useMemo } from 'react';
import { AutocompleteInput, type AutocompleteInputProps, useLocaleState } from 'react-admin';
import { useWatch } from 'react-hook-form';
import type { FieldInfo } from '../../../domain/entities/fields.ts';

type Codes = NonNullable<FieldInfo['codes']>;

const LETTERS = [...'ABCDEFGHIJKLMNOPQRSTUVWXYZ'];
/** Regions that Intl names, but that are no countries. */
const NO_COUNTRIES = ['EU', 'EZ', 'QO', 'UN', 'XA', 'XB', 'ZZ'];

export const countryName = (code: string, language: string): string =>
  new Intl.DisplayNames(language, { type: 'region' }).of(code) ?? code;

/** Intl has no list of countries, but it names them, and renames the codes that are out of use. */
function countryCodes(): string[] {
  const names = new Intl.DisplayNames('en', { type: 'region', fallback: 'none' });
  return LETTERS.flatMap((first) => LETTERS.map((second) => first + second)).filter(
    (code) =>
      names.of(code) && new Intl.Locale(`und-${code}`).region === code && !NO_COUNTRIES.includes(code),
  );
}

function choicesOf(
  codes: Codes,
  language: string,
  current: string | undefined,
): { id: string; name: string }[] {
  const known =
    codes === 'country'
      ? countryCodes()
      : Intl.supportedValuesOf(codes === 'currency' ? 'currency' : 'timeZone');
  const names = new Intl.DisplayNames(language, { type: codes === 'country' ? 'region' : 'currency' });
  const nameOf = {
    country: (code: string) => `${names.of(code)} (${code})`,
    currency: (code: string) => `${code} · ${names.of(code)}`,
    time_zone: (code: string) => code.replaceAll('_', ' '),
  }[codes];
  return [...new Set(current ? [...known, current] : known)]
    .map((id) => ({ id, name: nameOf(id) }))
    .sort((a, b) => a.name.localeCompare(b.name, language));
}

/** Chooses a country, a currency or a time zone by its name. */
export function CodeInput({
  codes,
  ...input
}: AutocompleteInputProps & { codes: Codes; source: string }): ReactElement {
  const [language] = useLocaleState();
  const current = useWatch({ name: input.source });
  const choices = useMemo(() => choicesOf(codes, language, current), [codes, language, current]);
  return <AutocompleteInput {...input} choices={choices} translateChoice={false} autoHighlight />;
}
