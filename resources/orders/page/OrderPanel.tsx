import { Box, Card, Typography } from '@mui/material';
import type { ReactElement, ReactNode } from 'react';
import { useTranslate } from 'react-admin';

export function OrderPanel({
  title,
  actions,
  children,
}: {
  title: string;
  actions?: ReactNode;
  children: ReactNode;
}): ReactElement {
  return (
    <Card sx={{ p: 2, display: 'flex', flexDirection: 'column', gap: 1.25 }}>
      <Typography variant="subtitle2" component="h2">
        {useTranslate()(title)}
      </Typography>
      {children}
      {actions && (
        <Box sx={{ display: 'flex', flexWrap: 'wrap', gap: '0 8px', mt: 'auto', mx: -0.6, mb: -0.75 }}>
          {actions}
        </Box>
      )}
    </Card>
  );
}

export function PanelGrid({ children }: { children: ReactNode }): ReactElement {
  return <Box sx={{ display: 'grid', gridTemplateColumns: { md: '1fr 1fr' }, gap: 1.5 }}>{children}</Box>;
}
