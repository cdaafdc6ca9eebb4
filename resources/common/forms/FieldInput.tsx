import type { ReactElement } from 'react';
import {
  BooleanInput,
  NumberInput,
  PasswordInput,
  SelectArrayInput,
  SelectInput,
  TextInput,
} from 'react-admin';
import { useWatch } from 'react-hook-form';
import { useCity } from '../../../dataProviders/cities.ts';
import type { Field } from '../../../domain/entities/entity.ts';
import { fieldsOf } from '../../../domain/entities/entity.ts';
import { metresPer } from '../../../domain/geo/points.ts';
import { minorUnitsPerMajor } from '../../../domain/money/minorUnits.ts';
import { useUi } from '../../../src/ui/UiContext.ts';
import { DateInput } from '../dates/DateInput.tsx';
import { useLabels } from '../fields/labels.ts';
import { CityTimeInput } from '../inputs/CityTimeInput.tsx';
import { CodeInput } from '../inputs/CodeInput.tsx';
import { MinutesInput } from '../inputs/MinutesInput.tsx';
import { PickInput } from '../inputs/PickInput.tsx';
import { PointInput } from '../inputs/PointInput.tsx';
import { RequiredPickInput } from '../inputs/RequiredPickInput.tsx';
import { RowsInput } from '../inputs/RowsInput.tsx';
import { ScaledInput } from '../inputs/ScaledInput.tsx';
import { NEEDED } from './needed.ts';

const TEXT_TYPES: Record<string, string> = { email: 'email', phone: 'tel' };

interface Props {
  resource: string;
  field: Field;
  /** Where the value is in the form, if not under the field's name. */
  source?: string;
  /** Narrows the records that a reference offers. */
  filter?: Record<string, unknown>;
  /** The record's city, where the form has no `city_id`. */
  cityId?: number;
  /** Even a reference that has nothing to offer. */
  isAlwaysShown?: boolean;
}

/** The input that suits a field's kind. Times and money are those of the city in the form's `city_id`. */
export function FieldInput({
  resource,
  field,
  source = field.name,
  filter,
  cityId,
  isAlwaysShown,
}: Props): ReactElement {
  const labels = useLabels(resource);
  const city = useCity(useWatch({ name: 'city_id' }) ?? cityId);
  const isRequired =
    field.required ||
    (field.preset !== undefined && !['flag', 'refs', 'choices', 'rows'].includes(field.kind));
  const unit = useUi().config.distance_unit;
  const help = labels.help(field.name);
  const input = {
    source,
    label: labels.field(field.name),
    validate: isRequired ? NEEDED : undefined,
    ...(help && { helperText: help }),
  };
  const choices = field.choices?.map((id) => ({ id, name: labels.choice(id) }));

  if (field.codes) return <CodeInput {...input} codes={field.codes} />;
  if (field.entry === 'minutes') return <MinutesInput {...input} />;
  if (field.entry === 'date' || field.entry === 'time') return <DateInput {...input} kind={field.entry} />;
  if (field.kind === 'ref' && isRequired)
    return <RequiredPickInput {...input} target={field.target ?? ''} filter={filter} />;
  switch (field.kind) {
    case 'ref':
    case 'refs':
      return (
        <PickInput
          {...input}
          target={field.target ?? ''}
          many={field.kind === 'refs'}
          {...{ filter, isAlwaysShown }}
        />
      );
    case 'choice':
      return <SelectInput {...input} choices={choices} translateChoice={false} />;
    case 'choices':
      return <SelectArrayInput {...input} choices={choices} translateChoice={false} />;
    case 'flag':
      return <BooleanInput {...input} sx={{ mt: 1.5 }} />;
    case 'integer':
      return <NumberInput {...input} min={field.min} max={field.max} />;
    case 'money':
      return (
        <ScaledInput
          {...input}
          scale={city ? minorUnitsPerMajor(city.currency) : 100}
          unit={city?.currency ?? ''}
        />
      );
    case 'percent':
      return <NumberInput {...input} min={field.min} max={field.max} step="any" />;
    case 'weight':
      return <ScaledInput {...input} scale={1000} unit="kg" />;
    case 'volume':
      return <ScaledInput {...input} scale={1000} unit="L" />;
    case 'per_km': {
      const minorUnits = city ? minorUnitsPerMajor(city.currency) : 100;
      return (
        <ScaledInput
          {...input}
          scale={(minorUnits * 1000) / metresPer(unit)}
          decimals={Math.log10(minorUnits)}
          unit={`${city?.currency ?? ''}/${unit === 'km' ? 'km' : 'mi'}`}
        />
      );
    }
    case 'metres':
      return field.entry === 'journey' ? (
        <ScaledInput {...input} scale={metresPer(unit)} unit={unit === 'km' ? 'km' : 'mi'} />
      ) : (
        <ScaledInput {...input} scale={1} unit="m" />
      );
    case 'rows':
      return (
        <RowsInput
          {...input}
          columns={fieldsOf(field.columns ?? {})}
          cell={(column, path) => (
            <FieldInput resource={resource} field={column} source={path} cityId={cityId} isAlwaysShown />
          )}
        />
      );
    case 'instant':
      return <CityTimeInput {...input} zone={city?.time_zone} />;
    case 'point':
      return (
        <PointInput
          {...input}
          near={city?.location}
          searchIn={city && resource !== 'cities' ? { city_id: city.id } : undefined}
        />
      );
    case 'secret':
      return <PasswordInput {...input} autoComplete="new-password" />;
    case 'note':
      return <TextInput {...input} multiline minRows={2} sx={{ gridColumn: '1 / -1' }} />;
    default:
      return <TextInput {...input} type={TEXT_TYPES[field.kind]} />;
  }
}
