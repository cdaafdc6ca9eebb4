import { Box } from '@mui/material';
import type { ReactElement, ReactNode } from 'react';
import { NumberInput } from 'react-admin';
import { metresPer } from '../../domain/geo/points.ts';
import { useUi } from '../../src/ui/UiContext.ts';
import { ScaledInput } from '../common/inputs/ScaledInput.tsx';

/** What bounds a plan. An empty input is no limit. */
export function LimitInputs({
  onNumberOfRuns,
  children,
}: {
  onNumberOfRuns?: (count: unknown) => void;
  children?: ReactNode;
}): ReactElement {
  const unit = useUi().config.distance_unit;
  return (
    <Box
      sx={{
        display: 'grid',
        gridTemplateColumns: 'repeat(auto-fit, minmax(210px, 1fr))',
        columnGap: 1.5,
        width: '100%',
      }}
    >
      <NumberInput
        source="num_of_runs"
        label="fields.num_of_runs"
        min={1}
        onChange={onNumberOfRuns}
        helperText={false}
      />
      <NumberInput source="max_tour_size" label="fields.max_tour_size" min={1} helperText={false} />
      <ScaledInput
        source="vehicle_capacity"
        label="fields.vehicle_capacity"
        scale={1000}
        unit="kg"
        helperText={false}
      />
      <ScaledInput
        source="vehicle_max_distance"
        label="fields.vehicle_max_distance"
        helperText={false}
        scale={metresPer(unit)}
        unit={unit === 'km' ? 'km' : 'mi'}
      />
      {children}
    </Box>
  );
}
