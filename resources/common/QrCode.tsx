import { Box, Typography } from '@mui/material';
import type { ReactElement } from 'react';

interface Props {
  svg: string;
  alt: string;
  /** For whoever cannot scan it. */
  text: string;
}

export function QrCode({ svg, alt, text }: Props): ReactElement {
  return (
    <Box sx={{ display: 'grid', justifyItems: 'center', gap: 2, my: 2 }}>
      <Box
        component="img"
        alt={alt}
        src={`data:image/svg+xml,${encodeURIComponent(svg)}`}
        sx={{ width: 240, p: 2, bgcolor: '#fff' }}
      />
      <Typography variant="caption" component="code" sx={{ overflowWrap: 'anywhere', userSelect: 'all' }}>
        {text}
      </Typography>
    </Box>
  );
}
