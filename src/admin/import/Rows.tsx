import { Box, Button, Table, TableBody, TableCell, TableHead, TableRow, Typography } from '@mui/material';
import { Fragment, type ReactElement, useMemo, useState } from 'react';
import { useTranslate } from 'react-admin';
import type { Cells, PreviewRow } from '../../../domain/booking/import.ts';
import { Pager } from '../../../resources/common/lists/Pager.tsx';
import { useFormat } from '../../ui/format.ts';
import { RowEditor } from './RowEditor.tsx';

const PAGE = 10;
const HEADINGS = [
  'import.row',
  'import.field.name',
  'import.field.address_line_1',
  'import.field.window',
  'import.outcome',
];

const words = (...parts: (string | undefined)[]): string => parts.filter(Boolean).join(' ');
const urgency = ({ errors, known, location, warnings }: PreviewRow): number =>
  [errors.length > 0, !known && !location, !known && warnings.length > 0, !known, true].indexOf(true);

function Outcome({ row: { errors, known, location, warnings, can_ask } }: { row: PreviewRow }): ReactElement {
  const translate = useTranslate();
  const doubt = (['postcode_conflict', 'coordinates_imprecise'] as const).find((each) =>
    warnings.includes(each),
  );
  const unplaced = can_ask ? 'to_look_up' : 'no_pin';
  const outcome = errors.length > 0 ? 'bad' : known ? 'known' : location ? (doubt ?? 'ready') : unplaced;
  return (
    <Typography variant="body2" color={outcome === 'bad' ? 'error' : 'textSecondary'}>
      {translate(`import.outcomes.${outcome}`)}
    </Typography>
  );
}

interface Props {
  rows: PreviewRow[];
  zone: string;
  onFix: (row: number, cells: Cells) => void;
}

/** Bad rows come first, open for mending. */
export function Rows({ rows, zone, onFix }: Props): ReactElement {
  const translate = useTranslate();
  const format = useFormat();
  const [wanted, setPage] = useState(0);
  const [editing, setEditing] = useState<number>();
  const sorted = useMemo(() => rows.toSorted((a, b) => urgency(a) - urgency(b)), [rows]);
  const page = Math.min(wanted, Math.max(0, Math.ceil(rows.length / PAGE) - 1));
  const windowOf = ({ window_start_at: start, window_end_at: end }: PreviewRow): string =>
    start || end
      ? `${start ? format.moment(start, zone) : ''} – ${end ? format[start ? 'time' : 'moment'](end, zone) : ''}`
      : '';
  return (
    <Box sx={{ overflowX: 'auto' }}>
      <Table size="small">
        <TableHead>
          <TableRow>
            {HEADINGS.map((key) => (
              <TableCell key={key}>{translate(key)}</TableCell>
            ))}
            <TableCell component="td" />
          </TableRow>
        </TableHead>
        <TableBody>
          {sorted.slice(page * PAGE, (page + 1) * PAGE).map((each) => {
            const { row, cells, errors, known } = each;
            const isOpen = errors.length > 0 || editing === row;
            return (
              <Fragment key={row}>
                <TableRow sx={{ '& td': { overflowWrap: 'anywhere', ...(isOpen && { borderBottom: 0 }) } }}>
                  <TableCell>{row}</TableCell>
                  <TableCell>
                    {words(cells.external_id, cells.name ?? words(cells.first_name, cells.last_name))}
                  </TableCell>
                  <TableCell>{words(cells.house_number, cells.address_line_1, cells.postal_code)}</TableCell>
                  <TableCell>{windowOf(each)}</TableCell>
                  <TableCell>
                    <Outcome row={each} />
                  </TableCell>
                  <TableCell padding="none" align="right" sx={{ whiteSpace: 'nowrap' }}>
                    {!known && errors.length === 0 && (
                      <Button size="small" onClick={() => setEditing(isOpen ? undefined : row)}>
                        {translate(isOpen ? 'ra.action.close' : 'ra.action.edit')}
                      </Button>
                    )}
                  </TableCell>
                </TableRow>
                {isOpen && (
                  <TableRow>
                    <TableCell colSpan={HEADINGS.length + 1}>
                      <RowEditor
                        row={each}
                        onFix={(fixed) => {
                          setEditing(undefined);
                          onFix(row, fixed);
                        }}
                      />
                    </TableCell>
                  </TableRow>
                )}
              </Fragment>
            );
          })}
        </TableBody>
      </Table>
      <Pager count={rows.length} page={page} size={PAGE} onPage={setPage} />
    </Box>
  );
}
