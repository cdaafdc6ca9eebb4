import AddIcon from '@mui/icons-material/Add';
import RemoveIcon from '@mui/icons-material/Close';
import { Box, Button, FormHelperText, IconButton, Typography } from '@mui/material';
import type { ReactElement, ReactNode } from 'react';
import { Fragment, useEffect } from 'react';
import { InputHelperText, useTranslate } from 'react-admin';
import { useFieldArray, useFormContext, useFormState } from 'react-hook-form';
import type { Field } from '../../../domain/entities/entity.ts';

interface Props {
  source: string;
  label: string;
  helperText?: string;
  columns: readonly Field[];
  cell: (column: Field, source: string) => ReactNode;
}

/** A small table of inputs, whose rows are added and removed. */
export function RowsInput({ source, label, helperText, columns, cell }: Props): ReactElement {
  const translate = useTranslate();
  const { fields: rows, append, remove } = useFieldArray({ name: source });
  const error = useFormState().errors[source]?.message;
  const { subscribe, getFieldState, clearErrors } = useFormContext();
  // A refusal of the whole table is no one input's to clear, and would block the next save.
  useEffect(() => {
    function callback(): void {
      if (getFieldState(source).error?.message) clearErrors(source);
    }
    return subscribe({ name: source, formState: { values: true }, callback });
  }, [source, subscribe, getFieldState, clearErrors]);
  const blank = Object.fromEntries(columns.map(({ name, kind }) => [name, kind === 'choices' ? [] : null]));
  return (
    <Box
      role="group"
      aria-label={label}
      sx={{ gridColumn: '1 / -1', borderTop: 1, borderColor: 'divider', py: 1 }}
    >
      <Box sx={{ display: 'flex', alignItems: 'start', justifyContent: 'space-between', gap: 2 }}>
        <div>
          <Typography variant="subtitle2" component="h2">
            {label}
          </Typography>
          <Typography variant="caption" color="textSecondary">
            {helperText}
          </Typography>
        </div>
        <Button size="small" startIcon={<AddIcon />} sx={{ flex: 'none' }} onClick={() => append(blank)}>
          {translate('ra.action.add')}
        </Button>
      </Box>
      {typeof error === 'string' && (
        <FormHelperText error>
          <InputHelperText error={error} />
        </FormHelperText>
      )}
      {rows.map(({ id }, index) => (
        <Box key={id} sx={{ display: 'flex', alignItems: 'start', gap: 1, mt: 0.5 }}>
          <Box
            sx={{
              flex: 1,
              display: 'grid',
              gridTemplateColumns: 'repeat(auto-fit, minmax(112px, 1fr))',
              columnGap: 1,
              '& .MuiFormControl-root': { minWidth: 0 },
            }}
          >
            {columns.map((column) => (
              <Fragment key={column.name}>{cell(column, `${source}.${index}.${column.name}`)}</Fragment>
            ))}
          </Box>
          <IconButton
            size="small"
            aria-label={translate('ra.action.remove')}
            sx={{ mt: 1.5 }}
            onClick={() => remove(index)}
          >
            <RemoveIcon fontSize="small" />
          </IconButton>
        </Box>
      ))}
    </Box>
  );
}
