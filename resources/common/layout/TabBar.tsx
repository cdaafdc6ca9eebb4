import { Tab, Tabs } from '@mui/material';
import type { ReactElement } from 'react';
import { Link } from 'react-router';
import { useIsPhone } from './useIsPhone.ts';

interface Props {
  open: string | undefined;
  tabs: readonly { name: string; label: string; to: string }[];
}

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

/** Tabs that are links. Those that do not fit go on a second row, so none is hidden. A phone has no room for that, and they slide. */
export function TabBar({ open, tabs }: Props): ReactElement {
  const look = useIsPhone() ? SLIDING : { sx: WRAPPING };
  return (
    <Tabs value={open} {...look}>
      {tabs.map(({ name, label, to }) => (
        <Tab key={name} value={name} label={label} component={Link} to={to} />
      ))}
    </Tabs>
  );
}
