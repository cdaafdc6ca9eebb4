import { Box } from '@mui/material';
import type { ReactElement, ReactNode } from 'react';
import { TextInput, type TextInputProps } from 'react-admin';
import { useWatch } from 'react-hook-form';
import { useCity } from '../../../dataProviders/cities.ts';
import { FoldOnPhone } from '../../common/forms/Fold.tsx';
import { NEEDED } from '../../common/forms/needed.ts';
import { PointInput } from '../../common/inputs/PointInput.tsx';
import { ON_PHONE } from '../../common/layout/useIsPhone.ts';
import { GeoWarnings } from './GeoWarnings.tsx';
import { StreetInput } from './StreetInput.tsx';
import { usePlacement } from './usePlacement.ts';

/** On a phone the postcode moves up beside the number, and leaves the street a whole row. */
const PHONE_COLUMNS: Record<string, number> = {
  email: 6,
  phone: 6,
  number: 3,
  postal_code: 3,
  address_line_2: 6,
};

interface Props {
  /** Where the visit is in the form. The form's `city_id` says where to look for it. */
  name: string;
  /** The fields that are required besides the street and its number. */
  needs?: readonly string[];
  /** The field that has the focus at first. */
  focus?: string;
  /** Above the inputs. */
  children?: ReactNode;
}

/** Whom to ask for, and the position picker. */
export function VisitInputs({ name, needs = [], focus, children }: Props): ReactElement {
  const city = useCity(useWatch({ name: 'city_id' }));
  const { location } = usePlacement(name);
  const input = (field: string, columns: number, props: Partial<TextInputProps> = {}): ReactElement => (
    <TextInput
      source={`${name}.${field}`}
      label={`fields.${field}`}
      validate={needs.includes(field) ? NEEDED : undefined}
      autoFocus={field === focus}
      autoComplete="off"
      helperText={false}
      sx={{
        gridColumn: `span ${columns}`,
        [ON_PHONE]: { gridColumn: `span ${PHONE_COLUMNS[field] ?? columns}` },
      }}
      {...props}
    />
  );
  return (
    <Box sx={{ display: 'grid', gridTemplateColumns: { md: '6fr 5fr' }, columnGap: 3, alignItems: 'start' }}>
      <div>
        {children}
        <Box
          sx={{
            display: 'grid',
            gridTemplateColumns: 'repeat(6, 1fr)',
            gap: '2px 12px',
            [ON_PHONE]: { gridAutoFlow: 'dense' },
            alignItems: 'start',
          }}
        >
          {input('first_name', 3)}
          {input('last_name', 3)}
          {input('email', 3, { type: 'email' })}
          {input('phone', 3, { type: 'tel' })}
          {input('number', 2, { label: 'orders.house_number', validate: NEEDED })}
          <Box sx={{ gridColumn: 'span 4', [ON_PHONE]: { gridColumn: 'span 6' } }}>
            <StreetInput name={name} />
          </Box>
          {input('postal_code', 2)}
          {input('address_line_2', 4)}
        </Box>
        <GeoWarnings name={name} />
      </div>
      <div>
        <FoldOnPhone label="phone.pin" sources={[`${name}.location`]}>
          <PointInput
            source={`${name}.location`}
            label="fields.location"
            near={city?.location}
            format={(pin) => pin || location}
          />
        </FoldOnPhone>
      </div>
    </Box>
  );
}
