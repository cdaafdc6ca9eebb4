import { chooseLanguage, type Language } from '../../domain/text/languages.ts';
import { loadTextFiles, type TextFiles, type Texts } from '../ui/texts.ts';
import { phone } from './state/phone.ts';

const TOPICS: TextFiles = import.meta.glob<Record<string, string>>(
  '../../i18n/*/{chat,checks,device,driver,problems,proofNames,zoom}.json',
  {
    import: 'default',
  },
);

/** The one chosen on this phone, or else the account's, or else the phone's own. */
export function firstLanguage(): Language {
  const { language, session } = phone();
  return language ?? session?.language ?? chooseLanguage(navigator.languages);
}

export const loadTexts = (language: Language): Promise<Texts> => loadTextFiles(TOPICS, language);
