import { Alert, Box, ToggleButton, ToggleButtonGroup } from '@mui/material';
import type { ReactNode } from 'react';
import { useTranslate } from 'react-admin';
import { DATE_ORDERS, type DateReading, type ImportChoices } from '../../../domain/booking/import.ts';
import { DateField } from '../../../resources/common/dates/DateField.tsx';
import { useFormat } from '../../ui/format.ts';

/** Says how dates were read, and asks where there is no way to tell. */
export function DateNote({
  dates,
  onChoose,
}: {
  dates: DateReading;
  onChoose: (choices: ImportChoices) => void;
}): ReactNode {
  const translate = useTranslate();
  const format = useFormat();
  const { order, example, assumed_day, time_zone } = dates;
  return (
    <Alert severity={example && !order ? 'warning' : 'info'} sx={{ alignItems: 'center', py: 0 }}>
      <Box sx={{ display: 'flex', flexWrap: 'wrap', alignItems: 'center', gap: 1.5 }}>
        <span>
          {example &&
            (example.day
              ? translate('import.date_read', { text: example.text, day: format.day(example.day) })
              : translate('errors.field.date_either_way', { text: example.text }))}{' '}
          {translate('import.zone', { zone: time_zone })}
        </span>
        {example && (
          <ToggleButtonGroup
            exclusive
            size="small"
            value={order}
            onChange={(_event, date_order) => date_order && onChoose({ date_order })}
          >
            {DATE_ORDERS.map((each) => (
              <ToggleButton key={each} value={each} sx={{ py: 0.25, color: 'inherit' }}>
                {translate(`import.order.${each}`)}
              </ToggleButton>
            ))}
          </ToggleButtonGroup>
        )}
        {assumed_day && (
          <DateField
            label={translate('import.field.day')}
            value={assumed_day}
            sx={{ width: 180 }}
            onChange={(next) => next && onChoose({ day: next })}
          />
        )}
      </Box>
    </Alert>
  );
}
