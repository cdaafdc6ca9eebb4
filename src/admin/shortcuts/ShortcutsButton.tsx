import KeyboardIcon from '@mui/icons-material/KeyboardOutlined';
import { IconButton, Tooltip } from '@mui/material';
import { lazy, type ReactElement, Suspense, useEffect, useState } from 'react';
import { useTranslate } from 'react-admin';
import { useNavigate } from 'react-router';
import { isTyping, places } from './keys.ts';

const ShortcutsDialog = lazy(() => import('./ShortcutsDialog.tsx'));

/** Opens the list of shortcuts, and hears those that work on every page. */
export function ShortcutsButton(): ReactElement {
  const translate = useTranslate();
  const navigate = useNavigate();
  const [isOpen, setOpen] = useState(false);

  useEffect(() => {
    let previous = '';
    function onKey(event: KeyboardEvent): void {
      const isAfterG = previous === 'G';
      previous = isTyping(event) || event.ctrlKey || event.metaKey ? '' : event.key.toUpperCase();
      const place = isAfterG && places().find(({ key }) => key === previous);
      if (place) navigate(`/admin/${place.item.path}`);
      else if (previous === '?') setOpen(true);
      else return;
      event.preventDefault();
    }
    // Before the board hears it, where O and H alone mean something else.
    addEventListener('keydown', onKey, { capture: true });
    return () => removeEventListener('keydown', onKey, { capture: true });
  }, [navigate]);

  return (
    <>
      <Tooltip title={translate('shortcuts.title')}>
        <IconButton onClick={() => setOpen(true)} sx={{ display: { xs: 'none', md: 'flex' } }}>
          <KeyboardIcon fontSize="small" />
        </IconButton>
      </Tooltip>
      <Suspense>{isOpen && <ShortcutsDialog onClose={() => setOpen(false)} />}</Suspense>
    </>
  );
}
