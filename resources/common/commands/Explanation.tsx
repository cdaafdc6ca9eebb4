import { Typography } from '@mui/material';
import type { ReactElement } from 'react';
import { useTranslate } from 'react-admin';

/** What a dialog is about to do, above its inputs. */
export function Explanation({ text }: { text: string }): ReactElement {
  return (
    <Typography color="textSecondary" sx={{ mb: 1.5 }}>
      {useTranslate()(text)}
    </Typography>
  );
}
