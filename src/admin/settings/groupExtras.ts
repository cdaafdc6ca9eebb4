import type { ComponentType } from 'react';
import { FirmLogo } from './FirmLogo.tsx';
import { TermsLink } from './TermsPage.tsx';
import { TestMailButton } from './TestMailButton.tsx';
import { TestRouterButton } from './TestRouterButton.tsx';

/** By group of `SETTING_GROUPS`: what its tab shows beneath the form, such as a button that tries the saved values. */
export const GROUP_EXTRAS: Record<string, ComponentType | undefined> = {
  billing: FirmLogo,
  brand: FirmLogo,
  mail: TestMailButton,
  terms: TermsLink,
  travel: TestRouterButton,
};
