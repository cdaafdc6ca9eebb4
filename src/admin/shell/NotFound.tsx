import { Box, Button, Typography } from '@mui/material';
import type { ReactElement } from 'react';
import { useTranslate } from 'react-admin';
import { Link } from 'react-router';

function DeadEnd({ text }: { text: string }): ReactElement {
  const translate = useTranslate();
  return (
    <Box sx={{ py: 12, display: 'grid', justifyItems: 'center', gap: 2 }}>
      <Typography variant="h5" component="h1">
        {translate(text)}
      </Typography>
      <Button component={Link} to="/admin" variant="outlined">
        {translate('common.go_home')}
      </Button>
    </Box>
  );
}

export const NotFound = (): ReactElement => <DeadEnd text="errors.not_found" />;

export const AccessDenied = (): ReactElement => <DeadEnd text="errors.forbidden" />;
