import { Box, Typography } from '@mui/material';
import type { ReactElement, ReactNode } from 'react';

interface Props {
  /** Our side's is on the right. */
  isOurs: boolean;
  /** Who wrote it, and when. */
  about: string;
  text: string | null;
  picture?: ReactNode;
  /** Beneath the text. */
  children?: ReactNode;
}

export function SpeechBubble({ isOurs, about, text, picture, children }: Props): ReactElement {
  return (
    <Box
      sx={{
        justifySelf: isOurs ? 'end' : 'start',
        maxWidth: 'min(80%, 560px)',
        px: 1.5,
        py: 1,
        borderRadius: 1.5,
        bgcolor: isOurs ? 'color-mix(in srgb, var(--accent) 10%, var(--paper))' : 'background.default',
      }}
    >
      <Typography variant="caption" color="textSecondary">
        {about}
      </Typography>
      {picture}
      <Typography sx={{ whiteSpace: 'pre-wrap', overflowWrap: 'anywhere' }}>{text}</Typography>
      {children}
    </Box>
  );
}
