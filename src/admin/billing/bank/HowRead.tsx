import { Alert, Box, Button, TextField, ToggleButton, ToggleButtonGroup, Typography } from '@mui/material';
import type { ReactElement } from 'react';
import { useState } from 'react';
import { useTranslate } from 'react-admin';
import { BANK_COLUMNS } from '../../../../domain/billing/bankFile.ts';
import type { BankChoices, BankFile } from '../../../../domain/billing/bankLines.ts';
import { useFormat } from '../../../ui/format.ts';

interface Props {
  file: BankFile;
  onChoose: (choices: BankChoices) => void;
}

const ERRORS_SHOWN = 10;

function ColumnInputs({ file: { columns }, onChoose }: Props): ReactElement {
  const translate = useTranslate();
  const choose = (index: number, kind: string): void =>
    onChoose({ columns: columns.map(({ holds }, at) => (at === index ? kind : holds)).join() });
  return (
    <Box sx={{ display: 'grid', gap: 1.5, gridTemplateColumns: 'repeat(auto-fill, minmax(220px, 1fr))' }}>
      {[...columns.entries()]
        .filter(([, { heading, example }]) => heading || example)
        .map(([index, { heading, example, holds }]) => (
          <TextField
            key={index}
            select
            label={heading || translate('bank.column', { number: index + 1 })}
            value={holds}
            helperText={example.slice(0, 24) || ' '}
            onChange={({ target }) => choose(index, target.value)}
            slotProps={{ select: { native: true }, formHelperText: { sx: { overflowWrap: 'anywhere' } } }}
          >
            {BANK_COLUMNS.map((kind) => (
              <option key={kind} value={kind}>
                {translate(`bank.columns.${kind}`)}
              </option>
            ))}
          </TextField>
        ))}
    </Box>
  );
}

/** Says how the file was read, and asks what it leaves in doubt. */
export function HowRead({ file, onChoose }: Props): ReactElement {
  const [translate, format] = [useTranslate(), useFormat()];
  const { question, date_example, date_order, errors } = file;
  const [isOpen, setOpen] = useState(false);
  const showsColumns = isOpen || question?.about === 'columns';
  return (
    <>
      {question && <Alert severity="warning">{question.message}</Alert>}
      <Box sx={{ display: 'flex', flexWrap: 'wrap', alignItems: 'center', gap: 1.5 }}>
        <Button
          size="small"
          variant="outlined"
          aria-expanded={showsColumns}
          onClick={() => setOpen(!showsColumns)}
        >
          {translate('import.columns')}
        </Button>
        {date_example && (
          <ToggleButtonGroup
            exclusive
            size="small"
            value={date_order}
            onChange={(_event, order) => order && onChoose({ date_order: order })}
          >
            {(['day_first', 'month_first'] as const).map((order) => (
              <ToggleButton key={order} value={order} sx={{ py: 0.5 }}>
                {translate(`import.order.${order}`)}
              </ToggleButton>
            ))}
          </ToggleButtonGroup>
        )}
        {date_example?.day && !Number.isNaN(Date.parse(date_example.day)) && (
          <Typography variant="body2" color="textSecondary">
            {translate('import.date_read', {
              text: date_example.text,
              day: format.plainDate(date_example.day),
            })}
          </Typography>
        )}
        {question?.about === 'decimal_mark' &&
          (['.', ','] as const).map((decimal_mark) => (
            <Button
              key={decimal_mark}
              size="small"
              variant="contained"
              onClick={() => onChoose({ decimal_mark })}
            >
              {decimal_mark === '.' ? '1,234.50' : '1.234,50'}
            </Button>
          ))}
      </Box>
      {showsColumns && (
        <ColumnInputs
          file={file}
          onChoose={(choices) => {
            setOpen(true);
            onChoose(choices);
          }}
        />
      )}
      {errors.length > 0 && (
        <Alert severity="error">
          <strong>{translate('bank.unread', { count: errors.length })}</strong>
          {errors.slice(0, ERRORS_SHOWN).map((error) => (
            <div key={error.row}>{translate('bank.row_error', error)}</div>
          ))}
        </Alert>
      )}
    </>
  );
}
