import { Alert, LinearProgress, Typography } from '@mui/material';
import { useQuery } from '@tanstack/react-query';
import type { ReactElement } from 'react';
import { RadioButtonGroupInput, useLocaleState, useTranslate } from 'react-admin';
import { call } from '../../../dataProviders/http.ts';
import type { MapRegion } from '../../../domain/geo/maps.ts';
import { CommandDialog } from '../../common/commands/CommandDialog.tsx';
import { messageOf } from '../../common/commands/useCause.ts';
import { fileSize } from '../../common/fields/fileSize.ts';
import { NEEDED } from '../../common/forms/needed.ts';

function Choices({ regions }: { regions: MapRegion[] }): ReactElement {
  const translate = useTranslate();
  const [language] = useLocaleState();
  const suggested = regions.find(({ is_too_large }) => !is_too_large);
  if (!suggested) return <Alert severity="warning">{translate('maps.no_region')}</Alert>;
  const choices = regions.map((region) => {
    const remark = region.is_too_large ? 'maps.too_large' : region === suggested && 'maps.suggested';
    const parts = [
      region.name,
      region.bytes && fileSize(region.bytes, language),
      remark && translate(remark),
    ];
    return { id: region.id, name: parts.filter(Boolean).join(' · '), disabled: region.is_too_large };
  });
  return (
    <RadioButtonGroupInput
      source="region"
      label="maps.region"
      row={false}
      choices={choices}
      translateChoice={false}
      defaultValue={suggested.id}
      validate={NEEDED}
    />
  );
}

/** Opening it is what asks the map server for its regions. */
export function RegionDialog({ cityId, onClose }: { cityId: number; onClose: () => void }): ReactElement {
  const translate = useTranslate();
  const params = { id: cityId };
  const { data, error, isPending } = useQuery({
    queryKey: ['map_regions', cityId],
    queryFn: ({ signal }) => call('POST /cities/{id}/map/regions', { params }, { signal }),
    retry: false,
    refetchOnWindowFocus: false,
  });
  return (
    <CommandDialog
      title="maps.download"
      action="maps.download_now"
      failed="maps.not_added"
      changes={['maps']}
      command={({ region }) => call('POST /cities/{id}/map/download', { params, body: { region } })}
      isDisabled={!data?.some(({ is_too_large }) => !is_too_large)}
      onClose={onClose}
    >
      <Typography variant="body2" color="textSecondary" sx={{ mb: 2 }}>
        {translate('maps.download_help')}
      </Typography>
      {isPending && <LinearProgress aria-label={translate('ra.page.loading')} />}
      {error && <Alert severity="error">{messageOf(error, translate)}</Alert>}
      {data && <Choices regions={data} />}
    </CommandDialog>
  );
}
