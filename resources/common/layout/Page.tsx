import { Box, Link, Typography } from '@mui/material';
import { type ComponentProps, createContext, type ReactElement, type ReactNode, use, useEffect } from 'react';
import { Link as RouterLink } from 'react-router';
import { useUi } from '../../../src/ui/UiContext.ts';
import { TabBar } from './TabBar.tsx';
import { ON_PHONE, useIsPhone } from './useIsPhone.ts';

interface Props {
  title: string;
  /** The list that this page belongs to, as a link before the title. */
  parent?: { label: string; to: string };
  /** Beside the title, such as a status. */
  badge?: ReactNode;
  actions?: ReactNode;
  /** On a phone the actions are what the page is opened for, and stay at its foot, under the thumb. */
  actsAtFoot?: boolean;
  /** For a page that fills the window and scrolls inside itself, as a map does. */
  fill?: boolean;
  children: ReactNode;
}

/** What the menu adds to a page. */
export interface Placing extends Pick<Props, 'parent'> {
  /** What the page is for, beneath its title. */
  about?: string;
  /** The pages that are its tabs. */
  siblings?: ComponentProps<typeof TabBar>;
}

export const PlacingContext = createContext<Placing>({});

const FOOT = {
  position: 'sticky',
  bottom: 0,
  zIndex: 'appBar',
  display: 'flex',
  gap: 1,
  m: -1.5,
  mt: 'auto',
  px: 1.5,
  py: 1,
  bgcolor: 'background.paper',
  borderTop: 1,
  borderColor: 'divider',
  '& > .MuiButton-root': { flex: '1 1 auto', px: 1 },
  '&:empty': { display: 'none' },
};

/** The frame of every console page. */
export function Page({ title, badge, actions, actsAtFoot, fill, children, ...own }: Props): ReactElement {
  const isPhone = useIsPhone();
  const { about, siblings, ...placing } = use(PlacingContext);
  const parent = own.parent ?? (isPhone ? undefined : placing.parent);
  const hasFoot = isPhone && actsAtFoot;
  const name = useUi().brand?.name ?? 'Waybill';
  useEffect(() => {
    document.title = `${title} · ${name}`;
  }, [title, name]);
  return (
    <Box
      sx={{
        p: 2,
        display: 'flex',
        flexDirection: 'column',
        gap: 1.5,
        ...(fill && { height: '100%', boxSizing: 'border-box' }),
        // The last card can be scrolled clear of a floating button.
        [ON_PHONE]: { p: 1.5, minHeight: '100%', ...(!fill && { '&:has(.MuiFab-root)': { pb: 10 } }) },
      }}
    >
      <Box
        sx={{
          display: 'flex',
          alignItems: 'center',
          flexWrap: 'wrap',
          gap: 1.5,
          minHeight: 34,
          [ON_PHONE]: { gap: 1 },
        }}
      >
        {parent && (
          <Typography variant="h5" component="span" color="textSecondary" sx={{ fontWeight: 450, mr: -0.5 }}>
            <Link component={RouterLink} to={parent.to} color="inherit" underline="hover">
              {parent.label}
            </Link>{' '}
            /
          </Typography>
        )}
        <Typography variant="h5" component="h1" sx={{ overflowWrap: 'anywhere' }}>
          {title}
        </Typography>
        {badge}
        <Box
          sx={{
            ml: 'auto',
            display: 'flex',
            flexWrap: 'wrap',
            alignItems: 'center',
            gap: 1,
            [ON_PHONE]: {
              '&:has(.MuiTextField-root)': {
                flex: '1 0 100%',
                rowGap: 1.5,
                mt: 0.5,
                '& > .MuiTextField-root, & > .MuiAutocomplete-root': { flex: '1 1 160px' },
              },
            },
          }}
        >
          {!hasFoot && actions}
        </Box>
      </Box>
      {about && (
        <Typography variant="body2" color="textSecondary" sx={{ mt: isPhone ? -0.5 : -1.25 }}>
          {about}
        </Typography>
      )}
      {siblings && <TabBar {...siblings} />}
      {children}
      {hasFoot && <Box sx={FOOT}>{actions}</Box>}
    </Box>
  );
}
