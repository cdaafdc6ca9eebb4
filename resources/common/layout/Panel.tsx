import { Box, Card, Typography } from '@mui/material';
import type { ReactElement, ReactNode } from 'react';
import { ON_PHONE } from './useIsPhone.ts';

interface Props {
  title: string;
  text?: string;
  /** Beside the title, such as a switch. */
  action?: ReactNode;
  children?: ReactNode;
}

/** A card in a tab that explains one thing and lets it be done. */
export function Panel({ title, text, action, children }: Props): ReactElement {
  return (
    <Card sx={{ maxWidth: 880, p: 2, display: 'grid', alignContent: 'start', gap: 2 }}>
      <Box
        sx={{
          display: 'flex',
          alignItems: 'center',
          justifyContent: 'space-between',
          gap: 3,
          [ON_PHONE]: { gap: 1, '&:has(.MuiButton-root)': { flexWrap: 'wrap' } },
        }}
      >
        <div>
          <Typography variant="h6" component="h2">
            {title}
          </Typography>
          <Typography variant="body2" color="textSecondary">
            {text}
          </Typography>
        </div>
        <Box sx={{ display: 'flex', gap: 1, flex: 'none', maxWidth: '100%' }}>{action}</Box>
      </Box>
      {children}
    </Card>
  );
}
