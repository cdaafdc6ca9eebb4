import { Button } from '@mui/material';
import type { ReactElement } from 'react';
import { useTranslate } from 'react-admin';

/** The first stop for Tab, so that the page is not forty presses away, behind the bar and the menu. */
export function SkipLink(): ReactElement {
  return (
    <Button
      variant="contained"
      onClick={() => document.querySelector('main')?.focus()}
      sx={{ position: 'fixed', top: -60, left: 8, zIndex: 'tooltip', '&:focus': { top: 8 } }}
    >
      {useTranslate()('shortcuts.skip')}
    </Button>
  );
}
