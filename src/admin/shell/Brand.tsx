import { Box, Typography } from '@mui/material';
import type { ReactElement } from 'react';
import logo from '../../ui/logo.svg';
import { useUi } from '../../ui/UiContext.ts';

/** A logo is drawn for white paper, so it keeps that in the dark. */
const FIRMS_LOGO = {
  flex: 'none',
  height: 30,
  maxWidth: 96,
  objectFit: 'contain',
  bgcolor: '#fff',
  borderRadius: 0.75,
} as const;

export function Brand(): ReactElement {
  const { name = 'Waybill', logo_url } = useUi().brand ?? {};
  return (
    <Box sx={{ display: 'flex', alignItems: 'center', gap: 1, minWidth: 0 }}>
      {logo_url && <Box component="img" src={logo_url} alt="" sx={FIRMS_LOGO} />}
      {!logo_url && name === 'Waybill' && <img src={logo} alt="" width={26} height={26} />}
      <Typography variant="h6" component="span" noWrap>
        {name}
      </Typography>
    </Box>
  );
}
