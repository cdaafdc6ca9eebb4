import type { ReactElement } from 'react';
import { useEffect } from 'react';
import { AutocompleteInput, RadioButtonGroupInput, ReferenceInput, useGetMany } from 'react-admin';
import { useFormContext, useWatch } from 'react-hook-form';
import type { Company } from '../../../domain/entities/company.ts';
import { NEEDED } from '../../common/forms/needed.ts';
import { useChoices } from '../../common/inputs/useChoices.tsx';
import { useIsPhone } from '../../common/layout/useIsPhone.ts';
import { siteName } from '../../places/siteName.ts';
import { VisitInputs } from '../visits/VisitInputs.tsx';
import { addressOf } from '../wordsOf.ts';
import type { BookingForm, SiteChoice } from './bookingForm.ts';

const BY_NAME = { field: 'name', order: 'ASC' } as const;
const ORIGINS = [
  { id: 'site', name: 'orders.create.from_site' },
  { id: 'address', name: 'orders.create.from_address' },
];
const PICKER = { validate: NEEDED, autoHighlight: true };

/** Gives the input the focus while it is empty, and returns what to call when its choice settles who pays. */
function usePayerInput(name: 'place_id' | 'company_id'): (companyId: number | null, cityId: number) => void {
  const { setValue, getValues, setFocus } = useFormContext<BookingForm>();
  // On a phone the tap that is meant to open the list would close it.
  const isPhone = useIsPhone();
  // react-admin's autocomplete throws on `autoFocus`, which opens it before its handlers are ready.
  useEffect(() => {
    if (!isPhone && !getValues(name)) setFocus(name);
  }, [isPhone, name, getValues, setFocus]);
  return (companyId, cityId) => {
    setValue('company_id', companyId);
    setValue('city_id', cityId);
    // A customer who was looked up before may be another company's.
    for (const index of getValues('drops').keys()) setValue(`drops.${index}.customer_id`, null);
  };
}

function SiteInput(): ReactElement {
  const { setValue } = useFormContext<BookingForm>();
  const setPayer = usePayerInput('place_id');
  const isPhone = useIsPhone();
  const id = useWatch<BookingForm, 'place_id'>({ name: 'place_id' });
  const [site] =
    useGetMany<SiteChoice>('choices/places', { ids: id ? [id] : [] }, { enabled: Boolean(id) }).data ?? [];
  const { makeOne } = useChoices('places');
  function follow(_id: unknown, chosen: unknown): void {
    if (!chosen) return;
    const { company_id, city_id, warehouse } = chosen as SiteChoice;
    setPayer(company_id, city_id);
    setValue('assign_policy', warehouse ? 'queued' : 'auto');
  }
  return (
    <>
      <ReferenceInput source="place_id" reference="choices/places" sort={BY_NAME}>
        <AutocompleteInput
          {...PICKER}
          label="fields.place_id"
          optionText={siteName}
          onChange={follow}
          helperText={makeOne || (id && site ? addressOf(site) : !isPhone && 'orders.create.site_help')}
        />
      </ReferenceInput>
      {id && site && !site.company_id && <CompanyInput key={id} cityId={site.city_id} />}
    </>
  );
}

/** Who pays for a pickup from an address, or from the firm's warehouse in `cityId`. */
function CompanyInput({ cityId }: { cityId?: number }): ReactElement {
  const { setValue } = useFormContext<BookingForm>();
  const setPayer = usePayerInput('company_id');
  const filter = cityId ? { city_id: cityId } : undefined;
  const { only, makeOne } = useChoices('companies', filter);
  useEffect(() => {
    if (cityId && only) setValue('company_id', only);
  }, [cityId, only, setValue]);
  function follow(_id: unknown, chosen: unknown): void {
    // The site that was chosen before may be another company's.
    if (!cityId) setValue('place_id', null);
    if (chosen) setPayer((chosen as Company).id, (chosen as Company).city_id);
  }
  return (
    <ReferenceInput source="company_id" reference="choices/companies" sort={BY_NAME} filter={filter}>
      <AutocompleteInput
        {...PICKER}
        label="orders.create.billed_company"
        optionText="name"
        onChange={follow}
        helperText={makeOne}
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
