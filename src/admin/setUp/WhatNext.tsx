import { Box, CardActionArea, Typography } from '@mui/material';
import type { ReactElement } from 'react';
import { useTranslate } from 'react-admin';
import { Link } from 'react-router';
import type { SetUpCount, SetUpCounts } from '../../../domain/firm/setUp.ts';

/** One with a count is offered until the firm has such a record. */
const NEXT: { name: string; path: string; count?: SetUpCount }[] = [
  { name: 'import', path: 'orders/import' },
  { name: 'drivers', path: 'drivers' },
  { name: 'prices', path: 'rate_cards' },
  { name: 'pay', path: 'settings?tab=orders' },
  { name: 'shifts', path: 'shifts', count: 'shifts' },
  { name: 'areas', path: 'service_areas/create', count: 'service_areas' },
];

export function WhatNext({ counts }: { counts: SetUpCounts }): ReactElement {
  const translate = useTranslate();
  return (
    <Box sx={{ display: 'grid', gridTemplateColumns: 'repeat(auto-fill, minmax(240px, 1fr))', gap: 1 }}>
      {NEXT.filter(({ count }) => !count || counts[count] === 0).map(({ name, path }) => (
        <CardActionArea
          key={name}
          component={Link}
          to={`/admin/${path}`}
          sx={{ p: 1.5, border: 1, borderColor: 'divider', borderRadius: 1 }}
        >
          <Typography variant="subtitle2" component="h3" color="primary">
            {translate(`set_up.next.${name}.title`)}
          </Typography>
          <Typography variant="body2" color="textSecondary">
            {translate(`set_up.next.${name}.text`)}
          </Typography>
        </CardActionArea>
      ))}
    </Box>
  );
}
