import ChevronRight from '@mui/icons-material/ChevronRight';
import { ListItemButton, ListItemText, Typography } from '@mui/material';
import type { ReactElement } from 'react';
import { Link } from 'react-router';

interface Props {
  to: string;
  text: string;
  detail?: string;
  figure: string;
  isAlarm?: boolean;
}

/** A line of a panel, which leads to what it counts. */
export function LinkRow({ to, text, detail, figure, isAlarm }: Props): ReactElement {
  return (
    <ListItemButton
      component={Link}
      to={to}
      sx={{ mx: -1, px: 1, py: 0.25, gap: 1, minHeight: 44, borderRadius: 1 }}
    >
      <ListItemText primary={text} secondary={detail} />
      <Typography color={isAlarm ? 'error' : 'textPrimary'} sx={{ fontWeight: 650, whiteSpace: 'nowrap' }}>
        {figure}
      </Typography>
      <ChevronRight fontSize="small" color="secondary" />
    </ListItemButton>
  );
}
