import type { Notification } from '../../../../domain/entities/notification.ts';
import type { Language } from '../../../../domain/text/languages.ts';
import { tellStaff } from '../../firm/users/tellStaff.ts';
import { hasWholeCity } from '../../platform/records/hasWholeCity.ts';
import type { Work } from '../../platform/work/work.ts';

/** Puts a line in the inbox of everyone who may issue the city's statements. */
export const tellBookkeepers = (
  work: Work,
  cityId: number,
  kind: Notification['kind'],
  words: (language: Language) => string,
): Promise<void> =>
  tellStaff(work, ['statements', 'issue'], async (reading, language) =>
    (await hasWholeCity(reading, cityId)) ? [{ kind, message: words(language) }] : [],
  );
