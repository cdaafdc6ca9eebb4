import { Box, Card, CardActionArea, Typography } from '@mui/material';
import type { ReactElement } from 'react';
import { useLocaleState } from 'react-admin';
import { Link } from 'react-router';

export interface Figure {
  label: string;
  /** Undefined while it loads. */
  value: number | undefined;
  /** The list behind it. */
  to: string;
  /** Someone must act. */
  isAlarm?: boolean;
}

/** A list's address, with a filter set. */
export const listPath = (path: string, filter: object): string =>
  `/admin/${path}?${new URLSearchParams({ filter: JSON.stringify(filter) })}`;

/** A row of counts, each a link to what it counts. */
export function Figures({ figures }: { figures: readonly Figure[] }): ReactElement {
  const [language] = useLocaleState();
  return (
    <Box sx={{ display: 'grid', gridTemplateColumns: 'repeat(auto-fit, minmax(140px, 1fr))', gap: 1.5 }}>
      {figures.map(({ label, value, to, isAlarm }) => (
        <Card key={label}>
          <CardActionArea component={Link} to={to} sx={{ px: 2, py: 1.5, height: '100%' }}>
            <Typography
              color={isAlarm ? 'error' : 'textPrimary'}
              sx={{ fontSize: 26, fontWeight: 650, lineHeight: 1.25 }}
            >
              {value?.toLocaleString(language) ?? '–'}
            </Typography>
            <Typography variant="body2" color="textSecondary">
              {label}
            </Typography>
          </CardActionArea>
        </Card>
      ))}
    </Box>
  );
}
