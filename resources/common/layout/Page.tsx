import { Box, Link, Typography } from '@mui/material';
import { type ReactElement, type ReactNode, useEffect } from 'react';
import { Link as RouterLink } from 'react-router';

interface Props {
  title: string;
  /** The list that this page belongs to, as a link before the title. */
  parent?: { label: string; to: string };
  /** Beside the title, such as a status. */
  badge?: ReactNode;
  actions?: ReactNode;
  /** For a page that fills the window and scrolls inside itself, as a map does. */
  fill?: boolean;
  children: ReactNode;
}

/** The frame of every console page. */
export function Page({ title, parent, badge, actions, fill, children }: Props): ReactElement {
  useEffect(() => {
    document.title = `${title} · Waybill`;
  }, [title]);
  return (
    <Box
      sx={{
        p: 2,
        display: 'flex',
        flexDirection: 'column',
        gap: 1.5,
        ...(fill && { height: '100%', boxSizing: 'border-box' }),
      }}
    >
      <Box sx={{ display: 'flex', alignItems: 'center', flexWrap: 'wrap', gap: 1.5, minHeight: 34 }}>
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
        <Box sx={{ ml: 'auto', display: 'flex', flexWrap: 'wrap', alignItems: 'center', gap: 1 }}>
          {actions}
        </Box>
      </Box>
      {children}
    </Box>
  );
}
