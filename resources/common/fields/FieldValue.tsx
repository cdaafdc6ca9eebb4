import CheckIcon from '@mui/icons-material/Check';
import { Box } from '@mui/material';
import type { ReactNode } from 'react';
import { type RaRecord, useGetMany, useLocaleState, useTranslate } from 'react-admin';
import { useCity } from '../../../dataProviders/cities.ts';
import { type Field, fieldsOf, nameFieldOf } from '../../../domain/entities/entity.ts';
import { metresPer } from '../../../domain/geo/points.ts';
import { useFormat } from '../../../src/ui/format.ts';
import { useUi } from '../../../src/ui/UiContext.ts';
import { countryName } from '../inputs/CodeInput.tsx';
import { useLabels } from './labels.ts';

function Names({ target, ids }: { target: string | undefined; ids: number[] }): ReactNode {
  const { data } = useGetMany(`choices/${target}`, { ids }, { enabled: ids.length > 0 });
  return data?.map(({ name }) => name).join(', ');
}

/** A field as people read it: a name, "£4.50" or a local time, and never an id or a raw value. */
export function FieldValue({
  resource,
  field,
  record,
}: {
  resource: string;
  field: Field;
  record: Partial<RaRecord>;
}): ReactNode {
  const format = useFormat();
  const translate = useTranslate();
  const [language] = useLocaleState();
  const labels = useLabels(resource);
  const city = useCity(record.city_id);
  const unit = useUi().config.distance_unit;
  const value = record[field.name];
  if (value === null || value === undefined) return null;

  if (field.codes === 'country') return countryName(value, language);
  if (field.entry === 'date') return format.date(value);
  if (field.entry === 'minutes') return format.minutes(value);
  switch (field.kind) {
    case 'ref':
      return record[nameFieldOf(field.name)] ?? <Names target={field.target} ids={[value]} />;
    case 'refs':
      return <Names target={field.target} ids={value} />;
    case 'choice':
    case 'choices':
      return [value].flat().map(labels.choice).join(', ');
    case 'money':
      return city && format.money(value, record.currency ?? city.currency);
    case 'metres':
      return format.distance(value);
    case 'weight':
      return format.weight(value);
    case 'volume':
      return format.volume(value);
    case 'per_km':
      return (
        city &&
        `${format.money((value * metresPer(unit)) / 1000, city.currency)}/${unit === 'km' ? 'km' : 'mi'}`
      );
    case 'instant':
      return format.dateTime(value, record.time_zone ?? city?.time_zone);
    case 'flag':
      return value && <CheckIcon fontSize="inherit" titleAccess={translate('ra.boolean.true')} />;
    case 'point':
      return `${value.lat}, ${value.lng}`;
    case 'outline':
      return translate('common.corners', { smart_count: value.length });
    case 'rows':
      return [...(value as object[]).entries()].map(([position, row]) => (
        <Box key={position} sx={{ display: 'flex', flexWrap: 'wrap', columnGap: 1.5 }}>
          {fieldsOf(field.columns ?? {}).map((column) => (
            <span key={column.name}>
              <FieldValue resource={resource} field={column} record={{ ...row, city_id: record.city_id }} />
            </span>
          ))}
        </Box>
      ));
    default:
      return String(value);
  }
}
