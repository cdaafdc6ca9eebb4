import { Box, Typography } from '@mui/material';
import type { ReactElement, ReactNode } from 'react';

/** What stands in place of nothing: why it is empty, and what to do next. */
export function EmptyState({ text, action }: { text: string; action?: ReactNode }): ReactElement {
  return (
    <Box sx={{ py: 6, px: 3, display: 'grid', justifyItems: 'center', gap: 2, textAlign: 'center' }}>
      <Typography color="textSecondary" sx={{ maxWidth: 440 }}>
        {text}
      </Typography>
      {action}
    </Box>
  );
}
