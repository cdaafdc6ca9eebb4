import type { Language } from '../../domain/text/languages.ts';
import type { Ui } from './UiContext.ts';

export type Texts = Pick<Ui, 'language' | 'translate'>;

/** The files of a small app's own topics, in every language, as `import.meta.glob` gives them. */
export type TextFiles = Record<string, () => Promise<Record<string, string>>>;

/** Fetches one language's texts, for an app that does without react-admin. */
export async function loadTextFiles(files: TextFiles, language: Language): Promise<Texts> {
  const own = Object.entries(files).filter(([path]) => path.includes(`/${language}/`));
  const catalogue: Record<string, string> = Object.assign(
    {},
    ...(await Promise.all(own.map(([, load]) => load()))),
  );
  document.documentElement.lang = language;
  return {
    language,
    translate: (key, params = {}) =>
      (catalogue[key] ?? key).replace(/%\{(\w+)\}/g, (_, name) => String(params[name])),
  };
}
