import type { ReactElement } from 'react';
import { LANGUAGE_NAMES, LANGUAGES, type Language } from '../../../domain/text/languages.ts';
import { useUi } from '../../ui/UiContext.ts';
import { keep } from '../state/phone.ts';

export function LanguagePicker(): ReactElement {
  const { language, translate } = useUi();
  return (
    <select
      aria-label={translate('driver.language')}
      value={language}
      onChange={({ target }) => keep({ language: target.value as Language })}
    >
      {LANGUAGES.map((each) => (
        <option key={each} value={each} lang={each}>
          {LANGUAGE_NAMES[each]}
        </option>
      ))}
    </select>
  );
}
