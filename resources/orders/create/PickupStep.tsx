import type { ReactElement } from 'react';
import { AutocompleteInput, RadioButtonGroupInput, ReferenceInput, useGetMany } from 'react-admin';
import { useFormContext, useWatch } from 'react-hook-form';
import type { Company } from '../../../domain/entities/company.ts';
import type { Place } from '../../../domain/entities/place.ts';
import { NEEDED, VisitInputs } from '../visits/VisitInputs.tsx';
import { addressOf, joined } from '../wordsOf.ts';
import type { BookingForm } from './bookingForm.ts';

type SiteChoice = Pick<
  Place,
  'id' | 'name' | 'company_id' | 'city_id' | 'address_line_1' | 'postal_code' | 'warehouse'
> & {
  company_name: string;
};

const BY_NAME = { field: 'name', order: 'ASC' } as const;
const ORIGINS = [
  { id: 'site', name: 'orders.create.from_site' },
  { id: 'address', name: 'orders.create.from_address' },
];
const PICKER = { validate: NEEDED, autoHighlight: true, TextFieldProps: { autoFocus: true } };

const siteName = ({ name, company_name }: SiteChoice): string =>
  name.includes(company_name) ? name : joined([name, company_name]);

function SiteInput(): ReactElement {
  const { setValue } = useFormContext<BookingForm>();
  const id = useWatch<BookingForm, 'place_id'>({ name: 'place_id' });
  const [site] =
    useGetMany<SiteChoice>('choices/places', { ids: id ? [id] : [] }, { enabled: Boolean(id) }).data ?? [];
  function follow(_id: unknown, chosen: unknown): void {
    if (!chosen) return;
    const { company_id, city_id, warehouse } = chosen as SiteChoice;
    setValue('company_id', company_id);
    setValue('city_id', city_id);
    setValue('assign_policy', warehouse ? 'queued' : 'auto');
  }
  return (
    <ReferenceInput source="place_id" reference="choices/places" sort={BY_NAME}>
      <AutocompleteInput
        {...PICKER}
        label="fields.place_id"
        optionText={siteName}
        onChange={follow}
        helperText={id && site ? addressOf(site) : 'orders.create.site_help'}
      />
    </ReferenceInput>
  );
}

function CompanyInput(): ReactElement {
  const { setValue } = useFormContext<BookingForm>();
  function follow(_id: unknown, chosen: unknown): void {
    // The site that was chosen before may be another company's.
    setValue('place_id', null);
    if (chosen) setValue('city_id', (chosen as Company).city_id);
  }
  return (
    <ReferenceInput source="company_id" reference="choices/companies" sort={BY_NAME}>
      <AutocompleteInput
        {...PICKER}
        label="orders.create.billed_company"
        optionText="name"
        onChange={follow}
        helperText={false}
      />
    </ReferenceInput>
  );
}

export function PickupStep(): ReactElement {
  const from = useWatch<BookingForm, 'from'>({ name: 'from' });
  return (
    <>
      <RadioButtonGroupInput
        source="from"
        label={false}
        choices={ORIGINS}
        helperText={false}
        sx={{ mt: 0 }}
      />
      {from === 'site' ? (
        <SiteInput />
      ) : (
        <VisitInputs name="pickup" needs={['postal_code']}>
          <CompanyInput />
        </VisitInputs>
      )}
    </>
  );
}
