import { getContrastRatio } from '@mui/material/styles';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { themeOptions } from '../../../src/ui/theme.ts';

const colours = fc
  .integer({ min: 0, max: 0xffffff })
  .map((value) => `#${value.toString(16).padStart(6, '0')}`);

test.each(['light', 'dark'])(
  'any firm’s colour can be read in the %s theme, as text and as a button',
  (mode) => {
    fc.assert(
      fc.property(colours, (colour) => {
        const { primary, background } = themeOptions(mode, colour).palette;
        for (const other of [background.default, background.paper, primary.contrastText])
          expect(getContrastRatio(primary.main, other)).toBeGreaterThanOrEqual(4.5);
      }),
      { seed: 21, numRuns: 300 },
    );
  },
);

test('one that can be read is left as it is', () => {
  expect(themeOptions('light', '#7a1fa2').palette.primary.main).toBe('#7a1fa2');
});
