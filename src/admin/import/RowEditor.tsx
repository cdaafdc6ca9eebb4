import { Box, Button, TextField, Typography } from '@mui/material';
import { type ReactElement, useState } from 'react';
import { useTranslate } from 'react-admin';
import type { Cells, PreviewRow } from '../../../domain/booking/import.ts';
import {
  fieldsFor,
  IMPORT_FIELDS,
  type ImportField,
  type ImportKind,
} from '../../../domain/booking/importFile.ts';

/** The cells that an order's field may have been read from, where they go by other names. */
const SOURCES: Record<string, ImportField[]> = {
  location: ['lat', 'lng', 'location'],
  window_start_at: ['day', 'window_start_at', 'window_end_at', 'window'],
  window_end_at: ['day', 'window_start_at', 'window_end_at', 'window'],
  job_at: ['day', 'job_at', 'window_start_at', 'window_end_at', 'window'],
  volume_l: ['volume_l', 'volume_m3'],
  first_name: ['first_name', 'name'],
  last_name: ['last_name', 'name'],
  weight: ['weight', 'weight_g', 'weight_lb'],
  parcels: ['parcels', 'barcodes'],
  service_seconds: ['service_minutes'],
  items: ['item_name', 'item_quantity', 'item_price'],
  pickup: ['pickup_address', 'pickup_window', 'pickup_window_start_at', 'pickup_window_end_at', 'ready_at'],
};

/** Often wanted, though the file has no column for them. */
const ALWAYS: readonly ImportField[] = ['postal_code', 'cash_due'];

function cellsBehind(field: string, cells: Cells): ImportField[] {
  const [name = ''] = field.split('.');
  const filled = SOURCES[name]?.filter((each) => each in cells) ?? [];
  if (name === 'row') return IMPORT_FIELDS.filter((each) => each in cells);
  if (name === 'location' && !cells.location) return ['lat', 'lng'];
  return filled.length > 0 ? filled : IMPORT_FIELDS.filter((each) => each === name);
}

/** A bad row shows the cells at fault, and a good one all of its cells. */
export function RowEditor({
  kind,
  row: { row, cells, errors, held },
  onFix,
  onAccept,
}: {
  kind: ImportKind;
  onAccept: () => void;
  row: PreviewRow;
  onFix: (cells: Cells) => void;
}): ReactElement {
  const translate = useTranslate();
  const [typed, setTyped] = useState<Cells>({});
  const reasons = new Map(
    errors.flatMap(({ field, message }) =>
      cellsBehind(field, cells).map((each) => [each, field === 'row' ? '' : message] as const),
    ),
  );
  const hasSlipped = errors.some(({ field }) => field === 'row');
  // A reason that has no cell to stand under is said above them all.
  const general = errors.filter(({ field }) => field === 'row' || cellsBehind(field, cells).length === 0);
  const fields = fieldsFor(kind).filter((each) =>
    errors.length > 0 && !hasSlipped
      ? reasons.has(each)
      : reasons.has(each) || each in cells || ALWAYS.includes(each),
  );
  return (
    <Box
      component="form"
      aria-label={`${translate('import.row')} ${row}`}
      onSubmit={(event) => {
        event.preventDefault();
        onFix(typed);
      }}
      sx={{ display: 'flex', flexWrap: 'wrap', alignItems: 'flex-start', gap: 1.5, pt: 1.5, pb: 0.5 }}
    >
      {general.map(({ message }) => (
        <Typography key={message} variant="body2" color={held ? 'warning' : 'error'} sx={{ width: '100%' }}>
          {message}
        </Typography>
      ))}
      {fields.map((field) => (
        <TextField
          key={field}
          label={translate(`import.field.${field}`)}
          value={typed[field] ?? cells[field] ?? ''}
          multiline={field === 'note' || cells[field]?.includes('\n')}
          error={!held && Boolean(reasons.get(field))}
          helperText={reasons.get(field)}
          onChange={({ target }) => setTyped({ ...typed, [field]: target.value })}
          sx={{ width: reasons.get(field) ? 320 : 220, maxWidth: '100%', m: 0 }}
        />
      ))}
      <Button type="submit" variant="outlined">
        {translate('import.fix')}
      </Button>
      {held && (
        <Button variant="outlined" color="warning" onClick={onAccept}>
          {translate('import.accept')}
        </Button>
      )}
    </Box>
  );
}
