import { chooseLanguage, type Language } from '../../domain/text/languages.ts';
import { loadTextFiles, type TextFiles, type Texts } from '../ui/texts.ts';

const TOPICS: TextFiles = import.meta.glob<Record<string, string>>('../../i18n/*/{track,sectors,zoom}.json', {
  import: 'default',
});

/** The language in the address, or else the phone's, or else the firm's. */
export const preferredLanguage = (firms: Language): Language =>
  chooseLanguage([new URLSearchParams(location.search).get('lang') ?? '', ...navigator.languages, firms]);

export const loadTexts = (language: Language): Promise<Texts> => loadTextFiles(TOPICS, language);
