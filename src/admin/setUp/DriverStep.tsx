import { Box, Button, Typography } from '@mui/material';
import { useQuery } from '@tanstack/react-query';
import type { ReactElement, ReactNode } from 'react';
import { useGetList, useTranslate } from 'react-admin';
import type { FieldValues } from 'react-hook-form';
import { dataProvider } from '../../../dataProviders/dataProvider.ts';
import { call } from '../../../dataProviders/http.ts';
import type { City } from '../../../domain/entities/city.ts';
import { type User, user } from '../../../domain/entities/user.ts';
import { RecordInputs } from '../../../resources/common/forms/RecordInputs.tsx';
import { Loaded } from '../../../resources/common/layout/Loaded.tsx';
import { PhoneReachNotice } from '../../../resources/users/PhoneReachNotice.tsx';
import { SignInCodeView } from '../../../resources/users/SignInCodeView.tsx';
import { StepForm, THE_FIRST } from './StepForm.tsx';

/** A code lasts 15 minutes. */
const NEW_CODE_MS = 10 * 60_000;
const A_DRIVER = { ...THE_FIRST, filter: { user_type: 'driver', status: 'active' } };

/** The driver signs in by code, so their password is one that nobody knows. */
function addDriver(values: FieldValues): Promise<unknown> {
  const password = crypto.getRandomValues(new Uint32Array(8)).join('-');
  return dataProvider.create('users', { data: { ...values, password, password_confirmation: password } });
}

function CodeToScan({ driver, goOn }: { driver: User; goOn: ReactElement }): ReactElement {
  const translate = useTranslate();
  const query = useQuery({
    queryKey: ['sign_in_code', driver.id],
    queryFn: () => call('POST /users/{id}/sign_in_code', { params: { id: driver.id } }),
    refetchInterval: NEW_CODE_MS,
    staleTime: NEW_CODE_MS,
    gcTime: 0,
  });
  return (
    <Loaded query={query}>
      {(code) => (
        <Box
          sx={{
            display: 'grid',
            gridTemplateColumns: { xs: 'minmax(0, 1fr)', md: '280px minmax(0, 1fr)' },
            columnGap: 3,
          }}
        >
          <SignInCodeView code={code} />
          <Box
            sx={{
              display: 'grid',
              gridTemplateColumns: 'minmax(0, 1fr)',
              gap: 1.5,
              alignContent: 'start',
              mt: 2,
            }}
          >
            <Typography role="status">
              {translate('set_up.driver.scan', { name: driver.first_name })}
            </Typography>
            <PhoneReachNotice />
            <Box sx={{ display: 'flex', flexWrap: 'wrap', gap: 1 }}>
              <Button variant="outlined" href={`/driver${new URL(code.url).hash}`} target="_blank">
                {translate('set_up.driver.try_here')}
              </Button>
              <Button color="secondary" loading={query.isFetching} onClick={() => query.refetch()}>
                {translate('set_up.driver.new_code')}
              </Button>
              {goOn}
            </Box>
          </Box>
        </Box>
      )}
    </Loaded>
  );
}

export function DriverStep({ city, goOn }: { city: City; goOn: ReactElement }): ReactNode {
  const { data: [driver] = [], isPending } = useGetList<User>('users', A_DRIVER);
  if (isPending) return null;
  if (driver) return <CodeToScan driver={driver} goOn={goOn} />;
  return (
    <StepForm
      action="set_up.driver.add"
      defaultValues={{ user_type: 'driver', city_id: city.id }}
      command={addDriver}
      wayOn={goOn}
    >
      <RecordInputs entity={user} names={['first_name', 'last_name', 'mobile', 'email']} />
    </StepForm>
  );
}
