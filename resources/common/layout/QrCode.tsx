import { Box } from '@mui/material';
import type { ReactElement, ReactNode } from 'react';

interface Props {
  svg: string;
  alt: string;
  /** For whoever cannot scan it. */
  children: ReactNode;
}

export function QrCode({ svg, alt, children }: Props): ReactElement {
  return (
    <Box sx={{ display: 'grid', justifyItems: 'center', gap: 2, my: 2 }}>
      <Box
        component="img"
        alt={alt}
        src={`data:image/svg+xml,${encodeURIComponent(svg)}`}
        sx={{ width: 240, p: 2, bgcolor: '#fff' }}
      />
      {children}
    </Box>
  );
}
