import { Box } from '@mui/material';
import type { ReactElement, ReactNode } from 'react';
import type { Entity } from '../../domain/entities/entity.ts';
import { FieldInput } from './FieldInput.tsx';
import { fieldNamed } from './fieldNamed.ts';

export function InputGrid({ children }: { children: ReactNode }): ReactElement {
  return (
    <Box sx={{ display: 'grid', gridTemplateColumns: { sm: '1fr 1fr' }, columnGap: 2, width: '100%' }}>
      {children}
    </Box>
  );
}

/** The inputs for an entity's writable fields, or for those named. */
export function RecordInputs({
  entity,
  names = Object.keys(entity.writable),
}: {
  entity: Entity;
  names?: readonly string[];
}): ReactElement {
  return (
    <InputGrid>
      {names.map((name) => (
        <FieldInput key={name} resource={entity.name} field={fieldNamed(entity, name)} />
      ))}
    </InputGrid>
  );
}
