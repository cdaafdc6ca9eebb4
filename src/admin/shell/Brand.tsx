import { Box, Typography } from '@mui/material';
import type { ReactElement } from 'react';
import logo from '../../ui/logo.svg';

export function Brand(): ReactElement {
  return (
    <Box sx={{ display: 'flex', alignItems: 'center', gap: 1 }}>
      <img src={logo} alt="" width={26} height={26} />
      <Typography variant="h6" component="span">
        Waybill
      </Typography>
    </Box>
  );
}
