import polyglotI18nProvider from 'ra-i18n-polyglot';
import { type I18nProvider, localStorageStore, type TranslationMessages } from 'react-admin';
import { storedSession } from '../../dataProviders/session.ts';
import { LANGUAGE_NAMES, LANGUAGES, type Language } from '../../domain/text/languages.ts';
import { loadConsoleTexts, loadLateTexts } from '../../i18n/index.ts';
import { provideLateTexts } from '../../resources/common/layout/lateTexts.ts';

/** The user's choices of language, theme and list layout. */
export const preferences = localStorageStore(undefined, 'waybill');

const LOCALES = LANGUAGES.map((locale) => ({ locale, name: LANGUAGE_NAMES[locale] }));

export async function createI18nProvider(firmLanguage: Language): Promise<I18nProvider> {
  const first = preferences.getItem<Language>('locale') ?? storedSession()?.language ?? firmLanguage;
  // The provider needs its first language at once, and fetches any other when it is chosen.
  const firstTexts = await loadConsoleTexts(first);
  let [isStarted, wantsLate, hasLate] = [false, false, false];
  async function fetchTexts(language: Language): Promise<object> {
    const [early, late] = await Promise.all([
      loadConsoleTexts(language),
      wantsLate && loadLateTexts(language),
    ]);
    return { ...early, ...late };
  }
  const textsOf = (language: string): TranslationMessages | Promise<TranslationMessages> => {
    document.documentElement.lang = language;
    return (isStarted ? fetchTexts(language as Language) : firstTexts) as TranslationMessages;
  };
  const provider = polyglotI18nProvider(textsOf, first, LOCALES, { allowMissing: true });
  isStarted = true;
  provideLateTexts(async () => {
    wantsLate = true;
    if (!hasLate) await provider.changeLocale(document.documentElement.lang);
    hasLate = true;
  });
  // Without a count, a text that has a plural would be shown with both of its forms.
  return {
    ...provider,
    translate: (key, options) => provider.translate(key, { smart_count: 1, ...options }),
  };
}
