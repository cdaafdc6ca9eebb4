import type { Language } from '../domain/text/languages.ts';

const LOADERS: Record<Language, () => Promise<{ default: object }>> = {
  en: () => import('./en.ts'),
  de: () => import('./de.ts'),
  es: () => import('./es.ts'),
  fr: () => import('./fr.ts'),
  it: () => import('./it.ts'),
  'pt-BR': () => import('./pt-BR.ts'),
};

const LATE_LOADERS = import.meta.glob<object>('./late/*.ts', { import: 'default' });

/** The texts that the console starts with, in the one language that the browser fetches. The two apps' own are left out. */
export const loadConsoleTexts = async (language: Language): Promise<object> =>
  (await LOADERS[language]()).default;

/** Those of the `*.late.json` topics, which come with the first page that is not the board, the map or the home page. */
export const loadLateTexts = async (language: Language): Promise<object | undefined> =>
  LATE_LOADERS[`./late/${language}.ts`]?.();
