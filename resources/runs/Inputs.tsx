import type { ReactElement } from 'react';
import { run } from '../../domain/entities/run.ts';
import { fieldNamed } from '../common/fields/fieldNamed.ts';
import { FieldInput } from '../common/forms/FieldInput.tsx';
import { InputGrid } from '../common/forms/RecordInputs.tsx';

/** Only a run that dispatch makes can do without a site. */
export function RunInputs(): ReactElement {
  return (
    <InputGrid>
      <FieldInput resource="runs" field={{ ...fieldNamed(run, 'place_id'), required: true }} />
      <FieldInput resource="runs" field={fieldNamed(run, 'route_alias')} />
      <FieldInput resource="runs" field={fieldNamed(run, 'way_point_id')} />
      <FieldInput resource="runs" field={fieldNamed(run, 'destination_policy')} />
      <FieldInput resource="runs" field={fieldNamed(run, 'pop_route_creation')} />
    </InputGrid>
  );
}
