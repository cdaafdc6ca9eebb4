import { Box, ListItemButton, ListItemText, Typography } from '@mui/material';
import type { ReactElement, ReactNode } from 'react';
import { useTranslate } from 'react-admin';
import { Link, useLocation } from 'react-router';
import { useFeatures } from '../../../dataProviders/features.ts';
import { ON_PHONE } from '../../../resources/common/layout/useIsPhone.ts';
import { useUi } from '../../ui/UiContext.ts';
import { type Destination, destinationAt, openToMe } from '../menu/destinations.ts';
import { HUB_PATH, hubGroups, itemFor, menuGroups } from '../menu/menu.ts';

function Item({ path, label, Icon, Count, isOpen }: Destination & { isOpen: boolean }): ReactElement {
  const translate = useTranslate();
  return (
    <ListItemButton
      component={Link}
      to={`/admin/${path}`}
      selected={isOpen}
      aria-current={isOpen ? 'page' : undefined}
      sx={{ borderRadius: 1, px: 1, py: 0.5, gap: 1.25 }}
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

function Items(): ReactNode {
  const translate = useTranslate();
  const { uses, isPending } = useFeatures();
  const here = destinationAt(useLocation().pathname);
  // An item that came late would move the others from under the pointer.
  if (isPending) return null;
  const open = here && itemFor(here.path, uses);
  const itemOf = (item: Destination): ReactElement => (
    <Item key={item.path} {...item} isOpen={item.path === open} />
  );
  return (
    <>
      {menuGroups(uses).map(({ title, items }) => (
        <Box key={title} sx={{ mb: 1 }}>
          <Typography
            variant="overline"
            color="textSecondary"
            sx={{ px: 1, fontSize: 10.5, fontWeight: 650 }}
          >
            {translate(title)}
          </Typography>
          {items.map(itemOf)}
        </Box>
      ))}
      {hubGroups().length > 0 && (
        <Box sx={{ py: 1, borderTop: 1, borderColor: 'divider' }}>{openToMe([HUB_PATH]).map(itemOf)}</Box>
      )}
    </>
  );
}

export function SideMenu(): ReactElement {
  const { translate, config } = useUi();
  return (
    <Box
      component="nav"
      sx={{
        width: 216,
        flex: 'none',
        p: 1,
        overflowY: 'auto',
        bgcolor: 'background.paper',
        borderRight: 1,
        borderColor: 'divider',
        [ON_PHONE]: { width: 'auto', flex: 1, borderRight: 0 },
      }}
    >
      <Items />
      <Typography variant="caption" color="textSecondary" sx={{ px: 1 }}>
        v{config.version} ·{' '}
        <Box component={Link} to="/admin/terms" sx={{ color: 'inherit' }}>
          {translate('settings.terms_short')}
        </Box>
      </Typography>
    </Box>
  );
}
