import { renderHook } from '@testing-library/react';
import { HttpError, I18nContextProvider } from 'react-admin';
import { expect, test } from 'vitest';
import { LANGUAGES } from '../../domain/text/languages.ts';
import { useCause } from '../../resources/common/commands/useCause.ts';
import { fileSize } from '../../resources/common/fields/fileSize.ts';
import { createI18nProvider } from '../../src/admin/i18nProvider.ts';

test.each(LANGUAGES)(
  'in %s, a text with a plural shows one form even when it is given no count',
  async (language) => {
    const { translate } = await createI18nProvider(language);
    expect(translate('people.drivers')).toBe(translate('people.drivers', { smart_count: 1 }));
    expect(translate('people.drivers', { _: '' })).not.toContain('|');
  },
);

test('a refusal names each field that is required, wherever in the form it is', async () => {
  const provider = await createI18nProvider('en');
  const wrapper = ({ children }) => <I18nContextProvider value={provider}>{children}</I18nContextProvider>;
  const { result } = renderHook(useCause, { wrapper });
  await expect.poll(() => result.current).toBeTypeOf('function');
  const errors = { 'drops.0.phone': 'Required', company_id: 'Required', target_warehouse: 'Required' };
  expect(result.current('common.create_failed', new HttpError('Invalid', 422, { errors }))).toBe(
    'Could not create it: Phone: Required; Company: Required; target warehouse: Required',
  );
});

test('a small file is not said to have no size', () => {
  const sizes = [200, 30_000, 1.5 * 2 ** 20, 600 * 2 ** 20].map((bytes) => fileSize(bytes, 'en'));
  expect(sizes).toEqual(['1 kB', '30 kB', '1.5 MB', '600 MB']);
});
