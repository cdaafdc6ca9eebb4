// Choices as people word them, in our six languages and Dutch.
import { Info } from 'luxon';
import type { TransportType } from '../../../../../domain/geo/travel.ts';
import { LANGUAGES, type Language } from '../../../../../domain/text/languages.ts';
import { WEEKDAYS, type Weekday } from '../../../../../domain/time/weekdays.ts';
import { orNothing } from '../../../platform/tables/BadCell.ts';
import { plain } from '../../../platform/tables/header.ts';
import { refuse } from './Row.ts';

function readerOf<T extends string>(words: Record<T, string>): (text: string) => T {
  const choices = Object.keys(words) as T[];
  const known = new Map(
    choices.flatMap((choice) =>
      [choice, ...words[choice].split(',')].map((word) => [plain(word), choice] as const),
    ),
  );
  return (text) => known.get(plain(text)) ?? refuse(['one_of', { choices: choices.join(', ') }]);
}

const readTransportWord = readerOf<TransportType>({
  foot: 'on foot, walker, walking, zu Fuß, zu fuss, a pie, a pied, a piedi, a pe, te voet',
  bicycle: 'bike, cycle, e-bike, pushbike, fahrrad, rad, bicicleta, bici, velo, bicicletta, fiets',
  cargo_bike: `cargo, e-cargo bike, lastenrad, lastenfahrrad, bici de carga, bicicleta de carga, velo cargo, bici cargo,
    bici da carico, bicicleta cargueira, bakfiets`,
  scooter: 'moped, roller, motorroller, ciclomotor, motorino, motoneta, brommer',
  motorbike: 'motorcycle, motor cycle, motorrad, moto, motocicleta, motocicletta, motor',
  car: 'auto, pkw, coche, voiture, automobile, macchina, carro',
  van: `small van, large van, transporter, lieferwagen, kastenwagen, sprinter, furgoneta, furgon, camionnette, fourgon,
    fourgonnette, utilitaire, furgone, furgao, carrinha, bestelbus, bestelwagen, bus`,
});

/** Of `LWB van` or `electric cargo bike`, the longest ending that we know counts. */
export function readTransport(text: string): TransportType {
  const words = text.split(/\s+/, 5);
  const endings = words.map((_, at) => orNothing(() => readTransportWord(words.slice(at).join(' '))));
  return endings.find(Boolean) ?? readTransportWord(text);
}

export const readLanguage = readerOf<Language>({
  en: 'english, englisch, ingles, anglais, inglese',
  de: 'german, deutsch, aleman, allemand, tedesco, alemao',
  es: 'spanish, spanisch, espanol, espagnol, spagnolo, espanhol',
  fr: 'french, franzosisch, frances, francais, francese',
  it: 'italian, italienisch, italiano, italien',
  'pt-BR': 'pt, portuguese, portugiesisch, portugues, portugais, portoghese, portugues brasil',
});

export const readPaymentKind = readerOf({
  cash: 'cod, cash on delivery, bar, barzahlung, efectivo, especes, contanti, dinheiro, contant',
  account: `on account, invoice, deferred, rechnung, auf rechnung, konto, cuenta, a cuenta, factura, compte, en compte,
    facture, conto, fattura, conta, fatura, faturado, factuur, op rekening`,
});

const readFrequency = readerOf({
  1: 'weekly, every week, wochentlich, semanal, hebdomadaire, settimanale, wekelijks',
  2: `fortnightly, biweekly, every other week, zweiwochentlich, 14-tagig, quincenal, quinzenal, quindicinale,
    tweewekelijks`,
  monthly: 'monatlich, mensual, mensuel, mensile, mensal, maandelijks',
} as Record<string, string>);

/** Undefined for "monthly". */
export function readEveryWeeks(text: string): number | undefined {
  const count = /^\D*?(\d\d?) ?(weeks?|wochen|sema[a-z]+|settimane|weken)?$/i.exec(text)?.[1];
  return Number(count ?? readFrequency(text)) || undefined;
}

const SPOKEN = [...LANGUAGES, 'nl'];
const DAY_NAMES = new Map(
  SPOKEN.map((locale) => [locale.slice(0, 2), Info.weekdays('long', { locale }).map(plain)]),
);
/** Short forms that are no name's beginning, or that of two. */
const SHORT: Record<string, Record<string, number>> = { es: { m: 1, x: 2 }, en: { weds: 2 } };
const EVERY_DAY =
  /^(daily|everyday|taglich|diario|todoslosdias|touslesjours|quotidien|ognigiorno|tuttiigiorni|todososdias|dagelijks)$/;
const WORKING_DAYS =
  /^(weekdays|workdays|wochentags|laborables|diaslaborables|ensemaine|joursouvres|feriali|diasuteis|werkdagen)$/;

function dayNamed(word: string, language: string): number | undefined {
  const fits = (DAY_NAMES.get(language) ?? []).flatMap((name, at) =>
    name.startsWith(word) || `${name}s` === word ? at : [],
  );
  return SHORT[language]?.[word] ?? (fits.length === 1 ? fits[0] : undefined);
}

function daysIn(spans: string[][], language: string): Weekday[] | undefined {
  const days = new Set<number>();
  for (const words of spans) {
    const [first, last] = [words[0], words.at(-1)].map((word = '') => dayNamed(word, language));
    if (first === undefined || last === undefined) return undefined;
    for (let step = 0; step <= (last - first + 7) % 7; step++) days.add((first + step) % 7);
  }
  return WEEKDAYS.filter((_, at) => days.has(at));
}

/** `Mon, Wed`, `Mo-Fr` or `daily`. "Do" is Thursday or Sunday, so the country's language is tried first. */
export function readWeekdays(text: string, country: string): Weekday[] {
  if (EVERY_DAY.test(plain(text))) return [...WEEKDAYS];
  if (WORKING_DAYS.test(plain(text))) return WEEKDAYS.slice(0, 5);
  const spans = text
    .slice(0, 200)
    .replace(/-feira/gi, '')
    .replace(/ ?[-–] ?| (to|bis|a|à|au|al|até|t\/m) /gi, '-')
    .split(/ (?:and|und|y|et|e|en) |[\s,;/+&]+/i)
    .filter((part) => plain(part))
    // "Mon-Wed-Fri" is a list.
    .flatMap((part) => (part.split('-').length > 2 ? part.split('-') : part))
    .map((part) => part.split('-').map(plain));
  const local = daysIn(spans, new Intl.Locale(`und-${country}`).maximize().language);
  const readings = [...DAY_NAMES.keys()]
    .map((language) => daysIn(spans, language))
    .filter((days) => days !== undefined);
  const [only] = new Set(readings.map(String)).size === 1 ? readings : [];
  const hasInitials = spans.flat().some((word) => word.length < 2);
  return local ?? (hasInitials ? undefined : only) ?? refuse('weekdays');
}
