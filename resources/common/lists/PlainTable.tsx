import { Box, Table, TableBody, TableCell, TableHead, TableRow } from '@mui/material';
import type { ReactElement, ReactNode } from 'react';
import { useTranslate } from 'react-admin';
import { ON_PHONE } from '../layout/useIsPhone.ts';

interface Props {
  headings: readonly string[];
  rows: readonly (readonly ReactNode[])[];
  /** This column and those after it hold numbers. */
  numericFrom?: number;
}

/** A short table that is read, and never sorted or paged. */
export function PlainTable({ headings, rows, numericFrom = headings.length }: Props): ReactElement {
  const translate = useTranslate();
  const cells = (contents: readonly ReactNode[]): ReactElement[] =>
    headings.map((heading, column) => (
      <TableCell key={heading} align={column >= numericFrom ? 'right' : 'left'} sx={{ py: 1 }}>
        {contents[column]}
      </TableCell>
    ));
  return (
    <Box
      sx={{
        [ON_PHONE]: {
          '&& td.MuiTableCell-root': { width: 'auto', whiteSpace: 'normal' },
          '& .MuiTableCell-root': { px: 1 },
        },
      }}
    >
      <Table size="small">
        <TableHead>
          <TableRow>{cells(headings.map((heading) => translate(heading, { smart_count: 2 })))}</TableRow>
        </TableHead>
        <TableBody>
          {[...rows.entries()].map(([position, row]) => (
            <TableRow key={position}>{cells(row)}</TableRow>
          ))}
        </TableBody>
      </Table>
    </Box>
  );
}
