import { Chip } from '@mui/material';
import type { ReactElement } from 'react';
import { useTranslate } from 'react-admin';
import type { Shop } from '../../domain/booking/shops.ts';

const COLOURS = { paused: 'warning', failing: 'error', working: 'success', untried: 'default' } as const;

function standingOf({ paused, failing_since, heard_at, answered_at }: Shop): keyof typeof COLOURS {
  if (paused) return 'paused';
  if (failing_since) return 'failing';
  return heard_at || answered_at ? 'working' : 'untried';
}

export function Standing({ shop }: { shop: Shop }): ReactElement {
  const standing = standingOf(shop);
  return (
    <Chip
      label={useTranslate()(`shops.standing.${standing}`)}
      color={COLOURS[standing]}
      variant="outlined"
      size="small"
    />
  );
}
