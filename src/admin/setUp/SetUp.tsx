import { Button, ButtonBase, Step, StepContent, StepLabel, Stepper, Typography } from '@mui/material';
import { type ReactElement, type ReactNode, useState } from 'react';
import { useGetList, useLocaleState, useStore, useTranslate } from 'react-admin';
import type { City } from '../../../domain/entities/city.ts';
import type { SetUpCounts } from '../../../domain/firm/setUp.ts';
import { countryName } from '../../../resources/common/inputs/CodeInput.tsx';
import { Panel } from '../../../resources/common/layout/Panel.tsx';
import { ON_PHONE } from '../../../resources/common/layout/useIsPhone.ts';
import { DriverStep } from './DriverStep.tsx';
import { FirmStep } from './FirmStep.tsx';
import { MapStep, useMapSummary } from './MapStep.tsx';
import { OrderStep } from './OrderStep.tsx';
import { THE_FIRST } from './StepForm.tsx';
import { WhatNext } from './WhatNext.tsx';

const STEPS = ['firm', 'map', 'driver', 'order'] as const;
type StepName = (typeof STEPS)[number];

const NONE_SKIPPED: StepName[] = [];
const BODY = { display: 'grid', gridTemplateColumns: 'minmax(0, 1fr)', gap: 1.5, pb: 1 };

interface Props {
  counts: SetUpCounts;
  onHide?: () => void;
}

function Path({ counts }: Props): ReactNode {
  const translate = useTranslate();
  const [language] = useLocaleState();
  const { data: [city] = [], isPending } = useGetList<City>('cities', THE_FIRST);
  const map = useMapSummary(city);
  const [skipped, setSkipped] = useStore('home.set_up_skipped', NONE_SKIPPED);
  const [opened, setOpened] = useState<StepName>();
  if (isPending) return null;

  const isDone = { firm: Boolean(city), map: map.isOnItsWay, driver: counts.clocked_in > 0, order: false };
  const shown = opened ?? STEPS.find((step) => !isDone[step] && !(city && skipped.includes(step))) ?? 'order';
  const summaries: Partial<Record<StepName, string>> = {
    firm: city && `${city.name}, ${countryName(city.country, language)}`,
    map: map.text,
    driver: isDone.driver ? translate('set_up.driver.clocked_in') : undefined,
  };
  const goOn = (step: StepName): ReactElement => (
    <Button
      color="secondary"
      onClick={() => {
        setSkipped([...new Set([...skipped, step])]);
        setOpened(undefined);
      }}
    >
      {translate(isDone[step] ? 'set_up.go_on' : 'set_up.later')}
    </Button>
  );
  const bodies: Record<StepName, ReactNode> = {
    firm: <FirmStep chosen={city} onDone={() => setOpened(undefined)} />,
    map: city && <MapStep city={city} goOn={goOn('map')} />,
    driver: city && <DriverStep city={city} goOn={goOn('driver')} />,
    order: city && <OrderStep city={city} counts={counts} isMapBuilding={map.isBuilding} />,
  };
  return (
    <Stepper nonLinear orientation="vertical" activeStep={STEPS.indexOf(shown)}>
      {STEPS.map((step) => (
        <Step key={step} completed={isDone[step]}>
          {/* A `StepButton` would make the list a row of tabs, which may hold no form. */}
          <ButtonBase
            disabled={!city || (step === 'firm' && counts.companies > 0)}
            aria-expanded={step === shown}
            onClick={() => setOpened(step)}
          >
            <StepLabel
              optional={step !== shown && <Typography variant="caption">{summaries[step]}</Typography>}
            >
              <Typography
                variant="subtitle2"
                component="span"
                color={step === shown ? 'textPrimary' : 'textSecondary'}
              >
                {translate(`set_up.${step}.title`)}
              </Typography>
            </StepLabel>
          </ButtonBase>
          <StepContent
            transitionDuration={0}
            sx={{ '& .MuiCollapse-wrapperInner': BODY, [ON_PHONE]: { pl: 1.5, pr: 0 } }}
          >
            <Typography variant="body2" color="textSecondary">
              {translate(`set_up.${step}.text`)}
            </Typography>
            {bodies[step]}
          </StepContent>
        </Step>
      ))}
    </Stepper>
  );
}

/** Takes a new firm from an empty store to its first delivery. Whatever it does not ask for is made with defaults. */
export default function SetUp({ counts, onHide }: Props): ReactElement {
  const translate = useTranslate();
  const state = counts.delivered > 0 ? 'set_up.done' : 'set_up.path';
  const hide = onHide && (
    <Button size="small" color="secondary" onClick={onHide}>
      {translate('set_up.hide')}
    </Button>
  );
  return (
    <Panel title={translate(`${state}.title`)} text={translate(`${state}.text`)} action={hide}>
      {counts.delivered > 0 ? <WhatNext counts={counts} /> : <Path counts={counts} />}
    </Panel>
  );
}
