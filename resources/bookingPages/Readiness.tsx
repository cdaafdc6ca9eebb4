import CheckCircle from '@mui/icons-material/CheckCircle';
import RadioButtonUnchecked from '@mui/icons-material/RadioButtonUnchecked';
import { Box, Button, Typography } from '@mui/material';
import { useQuery } from '@tanstack/react-query';
import type { ReactNode } from 'react';
import { useRecordContext, useTranslate } from 'react-admin';
import { Link } from 'react-router';
import { call } from '../../dataProviders/http.ts';
import type { BookingPage } from '../../domain/entities/bookingPage.ts';
import { CopyField } from '../common/inputs/CopyField.tsx';

/** The page's address, and what it needs, each with the way there. */
export function Readiness(): ReactNode {
  const translate = useTranslate();
  const { id = 0, company_id, city_id, is_on } = useRecordContext<BookingPage>() ?? {};
  const { data } = useQuery({
    queryKey: ['booking_pages', 'readiness', id],
    queryFn: () => call('GET /booking_pages/{id}/readiness', { params: { id } }),
    staleTime: 0,
  });
  if (!data) return null;
  const needs = {
    has_price: `companies/${company_id}`,
    has_map: `cities/${city_id}?tab=map`,
    takes_cards: 'integrations?tab=stripe',
    has_mail: 'settings?tab=mail',
  } as const;
  return (
    <Box sx={{ display: 'grid', gap: 0.5, width: '100%', mb: 1 }}>
      {is_on && <CopyField label="booking_page.link" value={data.url} />}
      {(Object.keys(needs) as (keyof typeof needs)[]).map((name) => (
        <Box key={name} sx={{ display: 'flex', alignItems: 'center', gap: 1 }}>
          {data[name] ? <CheckCircle color="success" /> : <RadioButtonUnchecked color="disabled" />}
          <Typography sx={{ flex: 1 }}>
            {translate(`booking_page.${name}.${data[name] ? 'yes' : 'no'}`)}
          </Typography>
          <Button size="small" component={Link} to={`/admin/${needs[name]}`}>
            {translate(`booking_page.${name}.go`)}
          </Button>
        </Box>
      ))}
    </Box>
  );
}
