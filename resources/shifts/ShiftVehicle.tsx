import Trouble from '@mui/icons-material/ErrorOutlineOutlined';
import { Box } from '@mui/material';
import type { ReactElement } from 'react';
import { useTranslate } from 'react-admin';
import type { RosteredShift } from '../../domain/entities/shift.ts';

/** Its vehicle's plate, or else `otherwise`, marked if its driver could be given no work on it. */
export function ShiftVehicle({
  shift,
  otherwise,
}: {
  shift: RosteredShift;
  otherwise?: string;
}): ReactElement {
  const translate = useTranslate();
  const trouble = shift.obstacle ? translate(`errors.field.obstacle_${shift.obstacle}`) : undefined;
  return (
    <Box
      component="span"
      title={trouble}
      sx={{ display: 'flex', alignItems: 'center', gap: 0.25, maxWidth: '100%' }}
    >
      {trouble && <Trouble color="error" titleAccess={trouble} sx={{ fontSize: 15 }} />}
      <Box
        component="span"
        sx={{ whiteSpace: 'nowrap', overflow: 'hidden', textOverflow: 'ellipsis', fontWeight: 400 }}
      >
        {shift.vehicle_plate ?? otherwise}
      </Box>
    </Box>
  );
}
