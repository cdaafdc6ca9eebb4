import { chooseLanguage, type Language } from '../../domain/languages.ts';
import { type Catalogue, joinTopics } from '../../i18n/catalogue.ts';
import type { Ui } from '../ui/UiContext.ts';

export type Texts = Pick<Ui, 'language' | 'translate'>;

const TOPICS = import.meta.glob<Catalogue>('../../i18n/*/{track,sectors}.json', { import: 'default' });

/** The language in the address, or else the phone's, or else the firm's. */
export const preferredLanguage = (firms: Language): Language =>
  chooseLanguage([new URLSearchParams(location.search).get('lang') ?? '', ...navigator.languages, firms]);

/** This page's texts alone, in one language. */
export async function loadTexts(language: Language): Promise<Texts> {
  const topics = Object.entries(TOPICS).filter(([path]) => path.includes(`/${language}/`));
  const catalogue = joinTopics({ ...(await Promise.all(topics.map(([, load]) => load()))) });
  document.documentElement.lang = language;
  return {
    language,
    translate: (key, params = {}) =>
      (catalogue[key] ?? key).replace(/%\{(\w+)\}/g, (_, name) => String(params[name])),
  };
}
