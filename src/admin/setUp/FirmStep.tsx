import { Typography } from '@mui/material';
import type { ReactElement, ReactNode } from 'react';
import { SelectInput, TextInput, useLocaleState, useTranslate } from 'react-admin';
import { type FieldValues, useFormContext, useWatch } from 'react-hook-form';
import { call } from '../../../dataProviders/http.ts';
import { useSettingNodes } from '../../../dataProviders/settings.ts';
import { type City, city } from '../../../domain/entities/city.ts';
import { DISTANCE_UNITS } from '../../../domain/geo/points.ts';
import { usualCurrencyOf } from '../../../domain/money/currencies.ts';
import { FIRM } from '../../../domain/settings/definition.ts';
import { chooseLanguage } from '../../../domain/text/languages.ts';
import { TOWN_FACTS } from '../../../resources/cities/Inputs.tsx';
import { browsersCountry, TownInput } from '../../../resources/cities/TownInput.tsx';
import { Fold } from '../../../resources/common/forms/Fold.tsx';
import { NEEDED } from '../../../resources/common/forms/needed.ts';
import { InputGrid, RecordInputs } from '../../../resources/common/forms/RecordInputs.tsx';
import { countryName } from '../../../resources/common/inputs/CodeInput.tsx';
import { StepForm } from './StepForm.tsx';

const UNITS = DISTANCE_UNITS.map((id) => ({ id, name: `resources.settings.choices.${id}` }));

const unitOf = (country: string): string => (['GB', 'US'].includes(country) ? 'miles' : 'km');

/** What the town's choice has settled, so that a wrong guess is seen without opening the fold. */
function Settled(): ReactNode {
  const translate = useTranslate();
  const [language] = useLocaleState();
  const { country, time_zone, currency, distance_unit } = useWatch();
  if (!country) return null;
  const unit = translate(`resources.settings.choices.${distance_unit}`);
  return (
    <Typography variant="body2" sx={{ my: 0.5 }}>
      {[countryName(country, language), time_zone?.replaceAll('_', ' '), currency, unit]
        .filter(Boolean)
        .join(' · ')}
    </Typography>
  );
}

function FirmInputs(): ReactElement {
  const { setValue } = useFormContext();
  return (
    <>
      <InputGrid>
        <TextInput source="firm_name" label="set_up.firm.name" validate={NEEDED} autoFocus />
        <TownInput
          label="set_up.firm.town"
          onChoose={({ country }) => {
            setValue('distance_unit', unitOf(country));
            // A guess from the browser must not stand for a country whose money is not known.
            if (!usualCurrencyOf(country)) setValue('currency', null);
          }}
        />
      </InputGrid>
      <Settled />
      <Fold label="set_up.firm.facts" sources={[]} preset={TOWN_FACTS}>
        <RecordInputs entity={city} names={TOWN_FACTS}>
          <SelectInput
            source="distance_unit"
            label="settings.fe_distance_unit.label"
            choices={UNITS}
            validate={NEEDED}
          />
        </RecordInputs>
      </Fold>
    </>
  );
}

/** The language that this page is read in becomes the firm's. With `chosen`, it puts that town right. */
export function FirmStep({ chosen, onDone }: { chosen?: City; onDone: () => void }): ReactNode {
  const { data: settings, isPending } = useSettingNodes(FIRM);
  const setting = (name: string): unknown => settings?.find(({ code }) => code === name)?.value;
  const language = chooseLanguage([useLocaleState()[0]]);
  const likely = {
    time_zone: Intl.DateTimeFormat().resolvedOptions().timeZone,
    currency: usualCurrencyOf(browsersCountry()),
    distance_unit: unitOf(browsersCountry()),
  };
  async function found({
    firm_name,
    distance_unit,
    name,
    country,
    time_zone,
    currency,
    location,
  }: FieldValues): Promise<void> {
    const firm = { firm_name, language, distance_unit, name, country, time_zone, currency, location };
    await call('POST /set_up/firm', { body: { firm, replaces: chosen?.id } });
    onDone();
  }
  if (chosen && isPending) return null;
  const start = chosen
    ? { ...chosen, firm_name: setting('firm_name'), distance_unit: setting('fe_distance_unit') }
    : likely;
  return (
    <StepForm action="set_up.go_on" defaultValues={start} command={found}>
      <FirmInputs />
    </StepForm>
  );
}
