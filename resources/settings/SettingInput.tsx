import { MenuItem, Switch, TextField } from '@mui/material';
import type { ReactElement } from 'react';
import { maxValue, minValue, NumberInput, PasswordInput, TextInput, useInput } from 'react-admin';
import { useFormState } from 'react-hook-form';
import type { CityChoice } from '../../dataProviders/cities.ts';
import type { FieldInfo } from '../../domain/entities/fields.ts';
import { minorUnitsPerMajor } from '../../domain/money/minorUnits.ts';
import { HIDDEN } from '../../domain/platform/history.ts';
import type { SettingNode } from '../../domain/settings/index.ts';
import { useLabels } from '../common/fields/labels.ts';
import { ScaledInput } from '../common/inputs/ScaledInput.tsx';

interface Props {
  node: SettingNode;
  field: FieldInfo;
  city: CityChoice | undefined;
}

function FlagInput({ node }: Props): ReactElement {
  const { field } = useInput({ source: node.code, format: (own) => own ?? node.inherited_value });
  return (
    <Switch
      id={node.id}
      checked={field.value}
      disabled={field.disabled}
      onChange={(_event, isOn) => field.onChange(isOn)}
    />
  );
}

function ChoiceInput({ node, field: { choices = [] } }: Props): ReactElement {
  const labels = useLabels('settings');
  const { field } = useInput({ source: node.code, format: (own) => own ?? node.inherited_value ?? '' });
  return (
    <TextField
      select
      id={node.id}
      value={field.value}
      disabled={field.disabled}
      onChange={field.onChange}
      slotProps={{ select: { labelId: `${node.id}.label` } }}
    >
      {choices.map((choice) => (
        <MenuItem key={choice} value={choice}>
          {labels.choice(choice)}
        </MenuItem>
      ))}
    </TextField>
  );
}

/** The form holds the owner's own value, or null. With none, the input shows the inherited one. */
export function SettingInput(props: Props): ReactElement {
  const { node, field, city } = props;
  const { kind, min = Number.NEGATIVE_INFINITY, max = Number.POSITIVE_INFINITY } = field;
  const { disabled } = useFormState();
  const input = {
    disabled,
    id: node.id,
    source: node.code,
    label: false,
    helperText: false,
    placeholder: String(node.inherited_value ?? ''),
  } as const;
  const validate = [minValue(min), maxValue(max)];

  if (field.entry === 'color')
    return <TextInput {...input} type="color" format={(own) => own ?? node.inherited_value} />;
  switch (kind) {
    case 'flag':
      return <FlagInput {...props} />;
    case 'choice':
      return <ChoiceInput {...props} />;
    case 'integer':
      return <NumberInput {...input} min={min} max={max} validate={validate} />;
    case 'metres':
      return <ScaledInput {...input} scale={1} unit="m" validate={validate} />;
    case 'money': {
      const scale = city ? minorUnitsPerMajor(city.currency) : 100;
      return (
        <ScaledInput
          {...input}
          scale={scale}
          unit={city?.currency ?? ''}
          placeholder={String(Number(node.inherited_value) / scale)}
        />
      );
    }
    case 'secret':
      return <PasswordInput {...input} placeholder={node.own ? HIDDEN : ''} autoComplete="new-password" />;
    case 'note':
      return <TextInput {...input} multiline minRows={4} />;
    default:
      return <TextInput {...input} />;
  }
}
