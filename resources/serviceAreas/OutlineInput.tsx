import { Box, Button, TextField, Typography } from '@mui/material';
import { type ReactElement, useState } from 'react';
import { FieldTitle, InputHelperText, useInput, useRecordContext, useTranslate } from 'react-admin';
import { useWatch } from 'react-hook-form';
import { useCity } from '../../dataProviders/cities.ts';
import type { Point } from '../../domain/geo/points.ts';
import { readPoint } from '../common/inputs/readPoint.ts';
import { MapFrame } from '../common/map/MapFrame.tsx';

const linesOf = (text: string): string[] => text.split('\n').filter((line) => line.trim());
const enoughCorners = (corners: Point[] | null): string | undefined =>
  corners && corners.length >= 3 ? undefined : 'network.outline_needed';

/** An area's corners: drawn on the map, or typed or pasted a line each. */
export function OutlineInput(): ReactElement {
  const translate = useTranslate();
  const areaId = useRecordContext<{ id: number }>()?.id;
  const city = useCity(useWatch({ name: 'city_id' }));
  const { field, fieldState, id } = useInput({ source: 'coordinates', validate: enoughCorners });
  const [typed, setTyped] = useState<string | null>(null);
  const value: Point[] = field.value || [];

  function draw(corners: Point[]): void {
    setTyped(null);
    field.onChange(corners);
  }
  // One bad line empties the outline, so that it cannot be saved with a corner missing.
  function type(text: string): void {
    const corners = linesOf(text).map(readPoint);
    setTyped(text);
    field.onChange(corners.includes(null) ? [] : corners);
  }

  const badLine = linesOf(typed ?? '').find((line) => !readPoint(line));
  const error = badLine
    ? translate('network.bad_corner', { line: badLine.slice(0, 40) })
    : fieldState.error?.message;
  return (
    <Box sx={{ display: 'grid', gridTemplateColumns: { sm: '1fr 200px' }, gap: 2, mb: 1.5 }}>
      <div>
        {city && <MapFrame height={440} cityId={city.id} outline={{ areaId, value, onChange: draw }} />}
        <Typography variant="caption" color="textSecondary">
          {translate('network.outline_help')}
        </Typography>
      </div>
      <div>
        <TextField
          id={id}
          label={<FieldTitle label="fields.coordinates" isRequired />}
          value={typed ?? value.map(({ lat, lng }) => `${lat.toFixed(6)}, ${lng.toFixed(6)}`).join('\n')}
          onChange={({ target }) => type(target.value)}
          error={Boolean(error)}
          helperText={<InputHelperText error={error} helperText={translate('network.corner_lines')} />}
          multiline
          rows={17}
          slotProps={{ input: { sx: { fontSize: 13 } } }}
          margin="none"
        />
        <Button
          size="small"
          color="secondary"
          disabled={value.length === 0}
          onClick={() => draw(value.slice(0, -1))}
        >
          {translate('network.remove_last_corner')}
        </Button>
        <Button size="small" color="secondary" disabled={value.length === 0} onClick={() => draw([])}>
          {translate('network.start_again')}
        </Button>
      </div>
    </Box>
  );
}
