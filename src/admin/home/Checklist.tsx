import CheckIcon from '@mui/icons-material/Check';
import { Avatar, Box, Button, LinearProgress, Typography } from '@mui/material';
import type { ReactElement } from 'react';
import { useTranslate } from 'react-admin';
import { Link } from 'react-router';
import { useCity } from '../../../dataProviders/cities.ts';
import { SET_UP_STEPS, type SetUpStep } from '../../../domain/firm/network.ts';
import { Panel } from '../../../resources/common/layout/Panel.tsx';
import type { CreateState } from '../../../resources/common/lists/AddButton.tsx';

type Counts = Record<SetUpStep, number>;

/** Where each step is done, and the step that it cannot do without. */
const STEPS: Record<SetUpStep, { path: string; after?: SetUpStep }> = {
  cities: { path: 'cities/create' },
  maps: { path: 'cities/:city?tab=map', after: 'cities' },
  service_areas: { path: 'service_areas/create', after: 'cities' },
  companies: { path: 'companies/create', after: 'cities' },
  places: { path: 'places/create', after: 'companies' },
  drivers: { path: 'drivers/create', after: 'cities' },
  shifts: { path: 'shifts', after: 'drivers' },
  orders: { path: 'orders/create', after: 'places' },
};

const AND_BACK: CreateState = { back: '/admin' };

function Step({ step, counts }: { step: SetUpStep; counts: Counts }): ReactElement {
  const translate = useTranslate();
  const city = useCity(null);
  const { path, after } = STEPS[step];
  const isDone = counts[step] > 0;
  const isNext = SET_UP_STEPS.find((each) => counts[each] === 0) === step;
  const colour = isDone ? 'success.main' : 'primary.main';
  const mark =
    isDone || isNext
      ? { bgcolor: colour, color: 'background.paper' }
      : { bgcolor: 'divider', color: 'text.primary' };
  return (
    <Box
      component="li"
      sx={{
        display: 'flex',
        alignItems: 'center',
        gap: 2,
        py: 1.25,
        '& + &': { borderTop: 1, borderColor: 'divider' },
      }}
    >
      <Avatar sx={{ width: 28, height: 28, fontSize: 13, fontWeight: 650, ...mark }}>
        {isDone ? (
          <CheckIcon fontSize="small" titleAccess={translate('home.done')} />
        ) : (
          SET_UP_STEPS.indexOf(step) + 1
        )}
      </Avatar>
      <Box sx={{ flex: 1 }}>
        <Typography variant="subtitle2" component="h3" color={isDone ? 'textSecondary' : 'textPrimary'}>
          {translate(`home.steps.${step}.title`)}
        </Typography>
        <Typography variant="body2" color="textSecondary">
          {translate(`home.steps.${step}.text`, { url: `${location.origin}/driver` })}
        </Typography>
      </Box>
      {!isDone && (
        <Button
          component={Link}
          to={`/admin/${path.replace(':city', `${city?.id}`)}`}
          state={AND_BACK}
          size="small"
          variant={isNext ? 'contained' : 'outlined'}
          disabled={after && counts[after] === 0}
          aria-label={`${translate('home.start')}: ${translate(`home.steps.${step}.title`)}`}
        >
          {translate('home.start')}
        </Button>
      )}
    </Box>
  );
}

/** Takes a new firm from an empty store to its first order. */
export function Checklist({ counts, onHide }: { counts: Counts; onHide?: () => void }): ReactElement {
  const translate = useTranslate();
  const done = SET_UP_STEPS.filter((step) => counts[step] > 0).length;
  const progress = translate('home.progress', { done, all: SET_UP_STEPS.length });
  const hide = onHide && (
    <Button size="small" color="secondary" onClick={onHide}>
      {translate('home.hide')}
    </Button>
  );
  return (
    <Panel title={translate('home.set_up')} text={progress} action={hide}>
      <LinearProgress
        variant="determinate"
        value={(100 * done) / SET_UP_STEPS.length}
        aria-label={progress}
        sx={{ height: 6, borderRadius: 3 }}
      />
      <Box component="ol" sx={{ m: 0, my: -1, p: 0, listStyle: 'none' }}>
        {SET_UP_STEPS.map((step) => (
          <Step key={step} step={step} counts={counts} />
        ))}
      </Box>
    </Panel>
  );
}
