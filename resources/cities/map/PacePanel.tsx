import { Box, Typography } from '@mui/material';
import { useQuery } from '@tanstack/react-query';
import type { ReactElement } from 'react';
import { useLocaleState, useTranslate } from 'react-admin';
import { call } from '../../../dataProviders/http.ts';
import type { CityPace } from '../../../domain/geo/pace.ts';
import { useFormat } from '../../../src/ui/format.ts';
import { Loaded } from '../../common/layout/Loaded.tsx';
import { Panel } from '../../common/layout/Panel.tsx';
import { PlainTable } from '../../common/lists/PlainTable.tsx';

function Learnt({ pace: { vehicles, doors, etas, is_by_road } }: { pace: CityPace }): ReactElement {
  const translate = useTranslate();
  const format = useFormat();
  const [language] = useLocaleState();
  const times = (factor: number): string =>
    `× ${factor.toLocaleString(language, { minimumFractionDigits: 2, maximumFractionDigits: 2 })}`;
  const vehicleRows = vehicles.map(({ transport_type, legs, by_hour }) => {
    const [usual = 1, slowest] = [by_hour.toSorted((a, b) => a - b)[12], Math.max(...by_hour)];
    const hour = `${by_hour.indexOf(slowest)}:00`.padStart(5, '0');
    const rush = slowest > 1.02 * usual ? `${hour} · ${times(slowest)}` : '–';
    return [translate(`choices.${transport_type}`), legs.toLocaleString(language), times(usual), rush];
  });
  const doorRows = doors.map(({ kind, visits, stated, seconds }) => [
    translate(`maps.pace.at.${kind}`),
    visits.toLocaleString(language),
    format.duration(stated),
    format.duration(seconds),
  ]);
  return (
    <Box sx={{ display: 'grid', gap: 2, overflowX: 'auto' }}>
      <Typography variant="body2">
        {etas
          ? translate('maps.pace.etas', {
              count: etas.count.toLocaleString(language),
              error: format.duration(etas.median_error_seconds),
              share: etas.within_ten_minutes.toLocaleString(language, { style: 'percent' }),
            })
          : translate('maps.pace.none')}
      </Typography>
      {vehicles.length > 0 && (
        <PlainTable
          headings={[
            'fields.transport_type',
            'maps.pace.legs',
            `maps.pace.against_${is_by_road ? 'roads' : 'estimate'}`,
            'maps.pace.slowest',
          ]}
          rows={vehicleRows}
          numericFrom={1}
        />
      )}
      {doors.length > 0 && (
        <PlainTable
          headings={['maps.pace.door', 'maps.pace.visits', 'maps.pace.allowed', 'maps.pace.taken']}
          rows={doorRows}
          numericFrom={1}
        />
      )}
    </Box>
  );
}

export function PacePanel({ cityId }: { cityId: number }): ReactElement {
  const translate = useTranslate();
  const query = useQuery({
    queryKey: ['maps', cityId, 'pace'],
    queryFn: () => call('GET /cities/{id}/pace', { params: { id: cityId } }),
  });
  return (
    <Panel title={translate('maps.pace.title')} text={translate('maps.pace.help')}>
      <Loaded query={query}>{(pace) => <Learnt pace={pace} />}</Loaded>
    </Panel>
  );
}
