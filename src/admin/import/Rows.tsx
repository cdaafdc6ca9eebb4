import { Box, Button, Table, TableBody, TableCell, TableHead, TableRow, Typography } from '@mui/material';
import { Fragment, type ReactElement, useMemo, useState } from 'react';
import { useTranslate } from 'react-admin';
import type { Cells, PreviewRow } from '../../../domain/booking/import.ts';
import type { ImportField, ImportKind } from '../../../domain/booking/importFile.ts';
import { Pager } from '../../../resources/common/lists/Pager.tsx';
import { useFormat } from '../../ui/format.ts';
import { SHOWN } from './kinds.ts';
import { RowEditor } from './RowEditor.tsx';

const PAGE = 10;
const UNBROKEN: readonly ImportField[] = ['phone', 'cash_due', 'delivery_fee', 'plate'];
/** Where the table slides sideways, what is said beneath a row stays in sight. */
const IN_VIEW = { position: 'sticky', left: 16, maxWidth: 'calc(100vw - 96px)' };
const COLOURS: Record<string, string> = { bad: 'error', held: 'warning' };

const words = (...parts: (string | undefined)[]): string => parts.filter(Boolean).join(' ');
const urgency = ({ errors, skipped, notices, known, location, warnings }: PreviewRow): number =>
  [
    errors.length > 0,
    skipped,
    notices.length > 0,
    !known && !location,
    !known && warnings.length > 0,
    !known,
    true,
  ].indexOf(true);

function outcomeOf(
  { errors, held, skipped, known, location, warnings, can_ask }: PreviewRow,
  kind: ImportKind,
): string {
  if (errors.length > 0) return held ? 'held' : 'bad';
  if (skipped || known) return skipped ? 'skipped' : 'known';
  if (kind !== 'orders') return 'ready';
  if (!location) return can_ask ? 'to_look_up' : 'no_pin';
  return (
    (['postcode_conflict', 'coordinates_imprecise'] as const).find((each) => warnings.includes(each)) ??
    'ready'
  );
}

/** As it was understood, or else as it stands in the file. */
function textOf({ read, cells }: PreviewRow, field: ImportField): string | undefined {
  if (field === 'name')
    return [cells.external_id, read.name ?? cells.name ?? words(cells.first_name, cells.last_name)]
      .filter(Boolean)
      .join(' · ');
  if (field === 'address_line_1')
    return read[field] ?? words(cells.house_number, cells[field], cells.postal_code);
  return read[field] ?? cells[field];
}

interface Props {
  kind: ImportKind;
  rows: PreviewRow[];
  zone: string;
  onFix: (row: number, cells: Cells) => void;
  onAccept: (row: number) => void;
}

/** Bad rows come first, open for mending, and then those of which there is something to say. */
export function Rows({ kind, rows, zone, onFix, onAccept }: Props): ReactElement {
  const translate = useTranslate();
  const format = useFormat();
  const [wanted, setPage] = useState(0);
  const [editing, setEditing] = useState<number>();
  const sorted = useMemo(() => rows.toSorted((a, b) => urgency(a) - urgency(b)), [rows]);
  const page = Math.min(wanted, Math.max(0, Math.ceil(rows.length / PAGE) - 1));
  const windowOf = ({ window_start_at: start, window_end_at: end }: PreviewRow): string | undefined =>
    start || end
      ? `${start ? format.moment(start, zone) : ''} – ${end ? format[start ? 'time' : 'moment'](end, zone) : ''}`
      : undefined;
  const fields = SHOWN[kind];
  return (
    <Box sx={{ overflowX: 'auto' }}>
      <Table size="small">
        <TableHead>
          <TableRow>
            <TableCell>{translate('import.row')}</TableCell>
            {fields.map((field) => (
              <TableCell key={field}>{translate(`import.field.${field}`)}</TableCell>
            ))}
            <TableCell>{translate('import.outcome')}</TableCell>
            <TableCell component="td" />
          </TableRow>
        </TableHead>
        <TableBody>
          {sorted.slice(page * PAGE, (page + 1) * PAGE).map((each) => {
            const { row, errors, known, notices } = each;
            const [isOpen, outcome] = [errors.length > 0 || editing === row, outcomeOf(each, kind)];
            const hasMore = isOpen || notices.length > 0;
            return (
              <Fragment key={row}>
                <TableRow
                  sx={{
                    '& td': {
                      overflowWrap: 'break-word',
                      maxWidth: 320,
                      ...(hasMore && { borderBottom: 0 }),
                    },
                  }}
                >
                  <TableCell>{row}</TableCell>
                  {fields.map((field) => (
                    <TableCell
                      key={field}
                      sx={
                        UNBROKEN.includes(field) && errors.length === 0 ? { whiteSpace: 'nowrap' } : undefined
                      }
                    >
                      {(field === 'window' && windowOf(each)) || textOf(each, field)}
                    </TableCell>
                  ))}
                  <TableCell>
                    <Typography variant="body2" color={COLOURS[outcome] ?? 'textSecondary'}>
                      {translate(`import.outcomes.${outcome}`)}
                    </Typography>
                  </TableCell>
                  <TableCell padding="none" align="right" sx={{ whiteSpace: 'nowrap' }}>
                    {!known && errors.length === 0 && (
                      <Button size="small" onClick={() => setEditing(isOpen ? undefined : row)}>
                        {translate(isOpen ? 'ra.action.close' : 'ra.action.edit')}
                      </Button>
                    )}
                  </TableCell>
                </TableRow>
                {hasMore && (
                  <TableRow>
                    <TableCell colSpan={fields.length + 3} sx={{ pt: 0, '& > *': IN_VIEW }}>
                      {notices.map(({ field, message }) => (
                        <Typography
                          key={field}
                          variant="body2"
                          color="textSecondary"
                          sx={{ fontStyle: 'italic' }}
                        >
                          {message}
                        </Typography>
                      ))}
                      {isOpen && (
                        <RowEditor
                          kind={kind}
                          row={each}
                          onAccept={() => onAccept(row)}
                          onFix={(fixed) => {
                            setEditing(undefined);
                            onFix(row, fixed);
                          }}
                        />
                      )}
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
