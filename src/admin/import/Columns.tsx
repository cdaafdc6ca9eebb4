import { Alert, Box, Button, TextField } from '@mui/material';
import { type ReactElement, type ReactNode, useState } from 'react';
import { useTranslate } from 'react-admin';
import type { Column } from '../../../domain/booking/import.ts';
import type { ImportField } from '../../../domain/booking/importFile.ts';

interface Props {
  columns: Column[];
  fields: readonly ImportField[];
  /** Beside the button. */
  children: ReactNode;
  needsAddress: boolean;
  onChoose: (heading: string, field: ImportField | null) => void;
}

export function Columns({ columns, fields, needsAddress, onChoose, children }: Props): ReactElement {
  const translate = useTranslate();
  const [isOpen, setOpen] = useState(needsAddress);
  return (
    <>
      {needsAddress && <Alert severity="warning">{translate('import.needs_address')}</Alert>}
      <Box sx={{ display: 'flex', flexWrap: 'wrap', alignItems: 'center', gap: 1.5 }}>
        <Button
          size="small"
          variant="outlined"
          aria-expanded={isOpen}
          sx={{ flex: 'none' }}
          onClick={() => setOpen(!isOpen)}
        >
          {translate('import.columns')}
        </Button>
        {children}
      </Box>
      {isOpen && (
        <Box sx={{ display: 'grid', gap: 1.5, gridTemplateColumns: 'repeat(auto-fill, minmax(200px, 1fr))' }}>
          {[...new Map(columns.map((column) => [column.heading, column])).values()].map(
            ({ heading, field, example }) => (
              <TextField
                key={heading}
                select
                label={heading}
                value={field ?? ''}
                helperText={example || ' '}
                onChange={({ target }) => onChoose(heading, (target.value || null) as ImportField | null)}
                slotProps={{
                  select: { native: true },
                  inputLabel: { shrink: true },
                  formHelperText: {
                    sx: { overflow: 'hidden', textOverflow: 'ellipsis', whiteSpace: 'nowrap' },
                  },
                }}
              >
                <option value="">{translate('import.leave_out')}</option>
                {fields.map((each) => (
                  <option key={each} value={each}>
                    {translate(`import.field.${each}`)}
                  </option>
                ))}
              </TextField>
            ),
          )}
        </Box>
      )}
    </>
  );
}
