import { Button, Card, FormControlLabel, Switch, Tooltip } from '@mui/material';
import type { ReactElement, ReactNode } from 'react';
import { useTranslate } from 'react-admin';
import { Link } from 'react-router';
import { mayI } from '../../../dataProviders/authProvider.ts';
import { type CityChoice, useCities, useCity } from '../../../dataProviders/cities.ts';
import { call } from '../../../dataProviders/http.ts';
import { useReport } from '../../../dataProviders/reports.ts';
import { useCommand } from '../../../resources/common/commands/useCommand.ts';
import { todayIn } from '../../../resources/common/dates/todayIn.ts';
import { CityPicker } from '../../../resources/common/inputs/CityPicker.tsx';
import { AwaitCities } from '../../../resources/common/layout/AwaitCities.tsx';
import { EmptyState } from '../../../resources/common/layout/EmptyState.tsx';
import { Page } from '../../../resources/common/layout/Page.tsx';
import { TabBar } from '../../../resources/common/layout/TabBar.tsx';
import { useUrlState } from '../../../resources/common/layout/useUrlState.ts';
import { ReportContext } from '../../../resources/reports/figures.tsx';
import { InputRow, NamePicker, PeriodInput, useAllNamed } from '../../../resources/reports/inputs.tsx';
import { PRESETS } from '../../../resources/reports/periods.ts';
import { Comparison } from './Comparison.tsx';
import { Margins } from './margins/Margins.tsx';
import { Delivery } from './parts/Delivery.tsx';
import { Drivers } from './parts/Drivers.tsx';
import { Pickup } from './parts/Pickup.tsx';
import { Routes } from './parts/Routes.tsx';
import { Today } from './parts/Today.tsx';
import { Superset } from './Superset.tsx';

function SummarySwitch(): ReactNode {
  const translate = useTranslate();
  const { data } = useReport('GET /reports/daily_summary', {});
  const choose = useCommand((wanted: boolean) => call('PUT /reports/daily_summary', { body: { wanted } }), {
    failed: 'common.update_failed',
    done: 'common.saved',
    changes: ['reports'],
  });
  if (!data) return null;
  return (
    <Tooltip
      describeChild
      title={translate(data.can_send ? 'reports.summary.help' : 'reports.summary.no_mail')}
    >
      <FormControlLabel
        label={translate('reports.summary.label')}
        disabled={!data.can_send && !data.wanted}
        control={
          <Switch size="small" checked={data.wanted} onChange={(_event, wanted) => choose.mutate(wanted)} />
        }
      />
    </Tooltip>
  );
}

function Dashboard({ city }: { city: CityChoice }): ReactElement {
  const translate = useTranslate();
  const [address, change] = useUrlState();
  const companies = useAllNamed('companies', { city_id: city.id });
  const areas = useAllNamed('service_areas', { city_id: city.id }, mayI('service_areas', 'pick'));
  const superset = useReport('GET /reports/superset', {}).data;
  const seesDrivers = mayI('reports', 'read_drivers');
  const parts: Record<string, ReactNode> = {
    pickup: <Pickup />,
    delivery: <Delivery />,
    drivers: seesDrivers && <Drivers />,
    today: <Today />,
    routes: seesDrivers && <Routes />,
    margin: mayI('reports', 'read_margins') && <Margins />,
    comparison: <Comparison zone={city.time_zone} companies={companies} areas={areas} />,
    superset: superset?.url && superset.id && <Superset url={superset.url} id={superset.id} />,
  };
  const names = Object.keys(parts).filter((name) => parts[name]);
  const open = names.find((name) => name === address.tab) ?? 'pickup';
  const usual = PRESETS[open === 'today' ? 'today' : 'seven_days'](todayIn(city.time_zone));
  const period = open === 'today' ? usual : { from: address.from ?? usual.from, to: address.to ?? usual.to };
  const [service_area_id, company_id] = [address.area, address.company].map((id) => Number(id) || undefined);
  const filter = { city_id: city.id, service_area_id, company_id, ...period };
  const onlyCompany = company_id ?? (companies.length === 1 ? companies[0]?.id : undefined);

  return (
    <ReportContext value={{ filter, currency: city.currency }}>
      <TabBar
        open={open}
        tabs={names.map((name) => ({
          name,
          label: translate(`reports.parts.${name}`),
          to: `?${new URLSearchParams({ ...address, tab: name })}`,
        }))}
      />
      {open !== 'superset' && (
        <InputRow>
          {open !== 'today' && <PeriodInput period={period} zone={city.time_zone} onChange={change} />}
          <CityPicker
            value={city.id}
            onChange={(id) => change({ city: id, area: '', company: '', other: '' })}
          />
          {areas.length > 0 && (
            <NamePicker
              label="fields.service_area_id"
              options={areas}
              value={service_area_id}
              onChange={(area) => change({ area })}
            />
          )}
          <NamePicker
            label="fields.company_id"
            options={companies}
            value={company_id}
            onChange={(company) => change({ company })}
          />
          {onlyCompany && (
            <Button component={Link} to={`/reports/company/${onlyCompany}/daily-preorders`}>
              {translate('reports.pre_orders')}
            </Button>
          )}
        </InputRow>
      )}
      {parts[open]}
    </ReportContext>
  );
}

export default function DashboardPage(): ReactElement {
  const translate = useTranslate();
  const cities = useCities();
  const city = useCity(Number(useUrlState()[0].city));
  return (
    <Page title={translate('reports.dashboard')} actions={<SummarySwitch />}>
      <AwaitCities>{city && <Dashboard city={city} />}</AwaitCities>
      {cities?.length === 0 && (
        <Card>
          <EmptyState text={translate('reports.none')} />
        </Card>
      )}
    </Page>
  );
}
