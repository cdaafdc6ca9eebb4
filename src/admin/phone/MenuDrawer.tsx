import { Box, Drawer } from '@mui/material';
import type { MouseEvent, ReactElement } from 'react';
import { LocalesMenuButton, ToggleThemeButton, useTranslate } from 'react-admin';
import { AccountButtons } from '../shell/AccountButtons.tsx';
import { Brand } from '../shell/Brand.tsx';
import { SideMenu } from '../shell/SideMenu.tsx';

const ROW = {
  display: 'flex',
  alignItems: 'center',
  justifyContent: 'space-between',
  px: 1,
  py: 0.5,
  borderColor: 'divider',
};

/** The whole menu, and what the header has no room for. Any link closes it. */
export default function MenuDrawer({
  isOpen,
  onClose,
}: {
  isOpen: boolean;
  onClose: () => void;
}): ReactElement {
  const label = useTranslate()('phone.menu');
  function closeOnLink({ target }: MouseEvent): void {
    if ((target as Element).closest('a')) onClose();
  }
  return (
    <Drawer
      open={isOpen}
      onClose={onClose}
      onClick={closeOnLink}
      slotProps={{ paper: { 'aria-label': label, sx: { width: 300, maxWidth: '85%' } } }}
    >
      <Box sx={{ ...ROW, pl: 2, borderBottom: '1px solid var(--line)' }}>
        <Brand />
        <ToggleThemeButton />
      </Box>
      <SideMenu />
      <Box sx={{ ...ROW, borderTop: '1px solid var(--line)' }}>
        <LocalesMenuButton />
        <AccountButtons />
      </Box>
    </Drawer>
  );
}
