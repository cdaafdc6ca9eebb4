import { Box, Typography } from '@mui/material';
import type { ReactElement, ReactNode } from 'react';
import { useTranslate } from 'react-admin';
import type { Entity } from '../../../domain/entities/entity.ts';
import { fieldNamed } from '../fields/fieldNamed.ts';
import { FieldInput } from './FieldInput.tsx';

/** Two columns where there is room for them. */
export function InputGrid({ children }: { children: ReactNode }): ReactElement {
  return (
    <Box
      sx={{
        display: 'grid',
        gridTemplateColumns: 'repeat(auto-fill, minmax(max(220px, 40%), 1fr))',
        gap: '4px 16px',
        width: '100%',
      }}
    >
      {children}
    </Box>
  );
}

interface Props {
  entity: Entity;
  names?: readonly string[];
  /** The key of a heading above the inputs. */
  title?: string;
  /** The record's city, where the form has no `city_id`. */
  cityId?: number;
  /** Optional fields that this form needs. */
  needs?: readonly string[];
  /** More inputs, after the named ones. */
  children?: ReactNode;
}

/** The inputs for an entity's writable fields, or for those named. */
export function RecordInputs({
  entity,
  names = Object.keys(entity.writable),
  title,
  cityId,
  needs = [],
  children,
}: Props): ReactElement {
  const translate = useTranslate();
  const fields = names.map((name) => ({
    ...fieldNamed(entity, name),
    ...(needs.includes(name) && { required: true }),
  }));
  return (
    <>
      {title && (
        <Typography variant="subtitle2" component="h2" sx={{ mt: 1.5, mb: 1 }}>
          {translate(title)}
        </Typography>
      )}
      <InputGrid>
        {fields.map((field) => (
          <FieldInput
            key={field.name}
            resource={entity.name}
            field={field}
            isAlwaysShown={fields.length === 1}
            cityId={cityId}
          />
        ))}
        {children}
      </InputGrid>
    </>
  );
}
