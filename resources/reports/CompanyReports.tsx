import { Alert, Button, Card } from '@mui/material';
import { type ReactElement, type ReactNode, useState } from 'react';
import { useRecordContext, useTranslate } from 'react-admin';
import { Link } from 'react-router';
import { type CityChoice, useCity } from '../../dataProviders/cities.ts';
import { queryText, useReport } from '../../dataProviders/reports.ts';
import type { Company } from '../../domain/entities/company.ts';
import type { Summary } from '../../domain/reports/dashboard.ts';
import { accountPath } from '../billing/BillingFrame.tsx';
import { StatementList } from '../billing/StatementList.tsx';
import { todayIn } from '../common/dates/todayIn.ts';
import { EmptyState } from '../common/layout/EmptyState.tsx';
import { Loaded } from '../common/layout/Loaded.tsx';
import { ReportContext, Tiles } from './figures.tsx';
import { InputRow, PeriodInput } from './inputs.tsx';
import { PRESETS } from './periods.ts';

function Reports({ id, city }: { id: number; city: CityChoice }): ReactElement {
  const translate = useTranslate();
  const [period, setPeriod] = useState(PRESETS.thirty_days(todayIn(city.time_zone)));
  const filter = { city_id: city.id, company_id: id, ...period };
  const query = useReport('GET /reports/summary', { query: filter });
  const figures = ({ is_ready, total }: Summary): ReactNode => {
    if (!is_ready) return <Alert severity="info">{translate('reports.not_ready')}</Alert>;
    if (total.orders)
      return (
        <Tiles
          sums={total}
          metrics={['orders', 'delivered', 'on_time', 'door_median', 'waiting', 'rating', 'charges']}
        />
      );
    return (
      <Card>
        <EmptyState text={translate('reports.none')} />
      </Card>
    );
  };
  return (
    <ReportContext value={{ filter, currency: city.currency }}>
      <InputRow>
        <PeriodInput period={period} zone={city.time_zone} onChange={setPeriod} />
        <Button
          component={Link}
          to={`/admin/dashboard?${queryText({ city: city.id, company: id, ...period })}`}
          sx={{ ml: 'auto' }}
        >
          {translate('reports.dashboard')}
        </Button>
        <Button component={Link} to={`/reports/company/${id}/daily-preorders`}>
          {translate('reports.pre_orders')}
        </Button>
        <Button component={Link} to={accountPath(id)}>
          {translate('debt.account')}
        </Button>
        <Button
          variant="contained"
          component={Link}
          to={`/admin/statements?${queryText({ tab: 'company', id, city: city.id, ...period })}`}
        >
          {translate('statements.next.company')}
        </Button>
      </InputRow>
      <Loaded query={query}>{figures}</Loaded>
      <StatementList party="company" id={id} />
    </ReportContext>
  );
}

/** A company's Reports tab. */
export function CompanyReports(): ReactNode {
  const company = useRecordContext<Company>();
  const city = useCity(company?.city_id);
  return company && city && <Reports id={company.id} city={city} />;
}
