import ExpandMoreIcon from '@mui/icons-material/ExpandMore';
import { Box, ListItemText, Menu, MenuItem, Tab, Tabs } from '@mui/material';
import { type ReactElement, useState } from 'react';
import { useTranslate } from 'react-admin';
import { Link } from 'react-router';
import { useIsPhone } from './useIsPhone.ts';

interface TabLink {
  name: string;
  label: string;
  to: string;
  /** Plain words beneath a label that is a term of the trade. */
  hint?: string;
  /** It waits under "More" even if the row has room. */
  isAside?: boolean;
}

interface Props {
  open: string | undefined;
  tabs: readonly TabLink[];
}

/** With "More". */
const MOST_IN_A_ROW = 7;

/** MUI's own underline cannot follow a tab to a second row. */
const WRAPPING = {
  borderBottom: 1,
  borderColor: 'divider',
  '& .MuiTabs-list': { flexWrap: 'wrap' },
  '& .MuiTabs-indicator': { display: 'none' },
  '& .Mui-selected': { boxShadow: 'inset 0 -2px' },
};

const SLIDING = {
  variant: 'scrollable',
  scrollButtons: false,
  sx: { flex: 'none', borderBottom: 1, borderColor: 'divider' },
} as const;

function rowOf(tabs: readonly TabLink[]): readonly TabLink[] {
  const usual = tabs.filter(({ isAside }) => !isAside);
  if (usual.length === tabs.length && tabs.length <= MOST_IN_A_ROW) return tabs;
  // A menu of one would hide nothing.
  return usual.slice(0, Math.max(1, Math.min(MOST_IN_A_ROW - 1, tabs.length - 2)));
}

function Label({ label, hint }: Pick<TabLink, 'label' | 'hint'>): ReactElement {
  return (
    <span>
      {label}{' '}
      {hint && (
        <Box component="small" sx={{ display: 'block', fontSize: 11, fontWeight: 400 }}>
          {hint}
        </Box>
      )}
    </span>
  );
}

/** Tabs that are links. Those past a short row are in a menu at its end, which takes the name of the one that is open. */
export function TabBar({ open, tabs }: Props): ReactElement {
  const translate = useTranslate();
  const look = useIsPhone() ? SLIDING : { sx: WRAPPING };
  const [anchor, setAnchor] = useState<HTMLElement>();
  const row = rowOf(tabs);
  const rest = tabs.filter((tab) => !row.includes(tab));
  const chosen = rest.find(({ name }) => name === open);
  const close = (): void => setAnchor(undefined);
  return (
    <>
      <Tabs value={open} {...look}>
        {row.map(({ name, to, ...words }) => (
          <Tab key={name} value={name} label={<Label {...words} />} component={Link} to={to} />
        ))}
        {rest.length > 0 && (
          <Tab
            value={chosen?.name ?? 'more'}
            label={<Label {...(chosen ?? { label: translate('tabs.more') })} />}
            icon={<ExpandMoreIcon fontSize="small" />}
            iconPosition="end"
            aria-haspopup="menu"
            aria-expanded={Boolean(anchor)}
            onClick={({ currentTarget }) => setAnchor(currentTarget)}
            sx={{ py: 0, '&& svg': { ml: 0.25 } }}
          />
        )}
      </Tabs>
      {anchor && (
        <Menu open anchorEl={anchor} onClose={close} onClick={close}>
          {rest.map(({ name, label, hint, to }) => (
            <MenuItem key={name} dense component={Link} to={to} selected={name === open}>
              <ListItemText primary={label} secondary={hint} />
            </MenuItem>
          ))}
        </Menu>
      )}
    </>
  );
}
