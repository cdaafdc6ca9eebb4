export const LANGUAGES = ['en', 'de', 'es', 'fr', 'it', 'pt-BR'] as const;
export type Language = (typeof LANGUAGES)[number];

export const LANGUAGE_NAMES: Record<Language, string> = {
  en: 'English',
  de: 'Deutsch',
  es: 'Español',
  fr: 'Français',
  it: 'Italiano',
  'pt-BR': 'Português (Brasil)',
};

/** For dates and numbers. English is written the British way. */
export const localeOf = (language: Language): string => (language === 'en' ? 'en-GB' : language);

/** The first of the preferred language tags that we speak. */
export function chooseLanguage(preferred: readonly string[]): Language {
  const base = (tag: string): string => tag.trim().slice(0, 2).toLowerCase();
  const spoken = preferred.map((tag) => LANGUAGES.find((language) => base(language) === base(tag)));
  return spoken.find(Boolean) ?? 'en';
}
