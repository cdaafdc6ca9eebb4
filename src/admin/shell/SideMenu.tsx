import { Box, ListItemButton, ListItemText, Typography } from '@mui/material';
import type { ReactElement } from 'react';
import { useTranslate } from 'react-admin';
import { Link, useLocation } from 'react-router';
import { mayI } from '../../../dataProviders/authProvider.ts';
import { ON_PHONE } from '../../../resources/common/layout/useIsPhone.ts';
import { useUi } from '../../ui/UiContext.ts';
import { isOpenAt, MENU, type MenuItem } from '../menu.ts';

/** On a laptop the menu is taller than the window. */
function bringIntoView(item: HTMLElement | null): void {
  item?.scrollIntoView({ block: 'nearest' });
}

function Item(item: MenuItem): ReactElement {
  const { path, label, Icon, Count } = item;
  const translate = useTranslate();
  const isOpen = isOpenAt(item, useLocation().pathname);
  return (
    <ListItemButton
      ref={isOpen ? bringIntoView : undefined}
      component={Link}
      to={`/admin/${path}`}
      selected={isOpen}
      aria-current={isOpen ? 'page' : undefined}
      sx={{ borderRadius: 1, px: 1, py: '2px', gap: 1.25 }}
    >
      <Icon sx={{ fontSize: 18 }} color={isOpen ? 'primary' : 'secondary'} />
      <ListItemText
        primary={translate(label, { smart_count: 2 })}
        sx={{ my: '2px' }}
        slotProps={{ primary: { variant: 'body2', sx: { fontWeight: isOpen ? 650 : 450 } } }}
      />
      {Count && <Count />}
    </ListItemButton>
  );
}

export function SideMenu(): ReactElement {
  const { translate, config } = useUi();
  const groups = Object.entries(MENU).map(([title, items]) => ({
    title,
    items: items.filter(({ needs }) => mayI(...needs)),
  }));
  return (
    <Box
      component="nav"
      sx={{
        width: 208,
        flex: 'none',
        p: 1,
        overflowY: 'auto',
        bgcolor: 'background.paper',
        borderRight: 1,
        borderColor: 'divider',
        [ON_PHONE]: { width: 'auto', flex: 1, borderRight: 0 },
      }}
    >
      {groups
        .filter(({ items }) => items.length > 0)
        .map(({ title, items }) => (
          <Box key={title} sx={{ mb: 1 }}>
            <Typography
              variant="overline"
              color="textSecondary"
              sx={{ px: 1, fontSize: 10.5, fontWeight: 650 }}
            >
              {translate(title)}
            </Typography>
            {items.map((item) => (
              <Item key={item.path} {...item} />
            ))}
          </Box>
        ))}
      <Typography variant="caption" color="textSecondary" sx={{ px: 1 }}>
        v{config.version} ·{' '}
        <Box component={Link} to="/admin/terms" sx={{ color: 'inherit' }}>
          {translate('settings.terms_short')}
        </Box>
      </Typography>
    </Box>
  );
}
