import type { Language } from '../domain/text/languages.ts';

const LOADERS: Record<Language, () => Promise<{ default: object }>> = {
  en: () => import('./en.ts'),
  de: () => import('./de.ts'),
  es: () => import('./es.ts'),
  fr: () => import('./fr.ts'),
  it: () => import('./it.ts'),
  'pt-BR': () => import('./pt-BR.ts'),
};

/** All of the console's texts in one language, which is the only one that the browser fetches. The two apps' own are left out. */
export const loadConsoleTexts = async (language: Language): Promise<object> =>
  (await LOADERS[language]()).default;
