import { Box, Table, TableBody, TableCell, TableHead, TableRow } from '@mui/material';
import type { ReactNode } from 'react';
import { useLocaleState, useTranslate } from 'react-admin';
import { useReport } from '../../dataProviders/reports.ts';
import { range } from '../../domain/collections/lists.ts';
import { useFormat } from '../../src/ui/format.ts';
import { Section } from '../reports/figures.tsx';

/** Each hour's usual orders beside the drivers rostered, under the rota's own columns. */
export function UsualDemand({ cityId, monday }: { cityId: number; monday: string }): ReactNode {
  const translate = useTranslate();
  const [language] = useLocaleState();
  const format = useFormat();
  const week = useReport('GET /reports/demand', { query: { city_id: cityId, day: monday } }).data ?? [];
  const hours = range(0, 23).filter((hour) =>
    week.some(({ hours }) => hours[hour]?.usual || hours[hour]?.rostered),
  );
  if (hours.length === 0) return null;
  return (
    <Section title={translate('reports.demand')}>
      <Table size="small" sx={{ tableLayout: 'fixed', minWidth: 980 }}>
        <TableHead>
          <TableRow>
            <TableCell sx={{ width: 150 }}>{translate('reports.hour')}</TableCell>
            {week.map(({ day }) => (
              <TableCell key={day} align="center" sx={{ px: 0 }}>
                {format.day(day)}
              </TableCell>
            ))}
            <TableCell component="td" sx={{ width: 180 }} />
          </TableRow>
        </TableHead>
        <TableBody>
          {hours.map((hour) => (
            <TableRow key={hour} hover>
              <TableCell component="th" scope="row">
                {`${hour}:00`.padStart(5, '0')}
              </TableCell>
              {week.map(({ day, hours }) => {
                const { usual, rostered } = hours[hour] ?? {};
                return (
                  <TableCell key={day} align="center">
                    <Box
                      component="span"
                      sx={usual && !rostered ? { color: 'warning.main', fontWeight: 700 } : {}}
                    >
                      {usual?.toLocaleString(language) ?? '–'} / {rostered}
                    </Box>
                  </TableCell>
                );
              })}
              <TableCell />
            </TableRow>
          ))}
        </TableBody>
      </Table>
    </Section>
  );
}
