import * as field from '../entities/fields.ts';
import { setting } from './definition.ts';

const address = setting(field.optional(field.url()), null, 'global');
const secret = setting(field.optional(field.secret()), null, 'global');

export const integrationSettings = {
  geocoder: {
    geocoder_kind: setting(field.choice(['photon', 'nominatim']), 'photon', 'global'),
    geocoder_url: address,
    geocoder_per_minute: setting(field.integer(1, 6000), 60, 'global'),
  },
  bamboo: {
    bamboo_url: address,
    bamboo_api_key: secret,
    bamboo_job_titles: setting(field.line(), 'driver, courier, rider', 'global'),
  },
  deputy: {
    deputy_url: address,
    deputy_token: secret,
    deputy_days_ahead: setting(field.integer(1, 90), 14, 'global'),
    deputy_timesheets: setting(field.flag(), true, 'global'),
  },
  superset: {
    superset_url: address,
    superset_user: setting(field.optional(field.line()), null, 'global'),
    superset_password: secret,
    superset_dashboard: setting(field.optional(field.line()), null, 'global'),
  },
  stripe: { stripe_secret_key: secret, stripe_webhook_secret: secret, stripe_url: address },
  sentry: { sentry_dsn: secret },
  openreplay: {
    openreplay_url: address,
    openreplay_project_key: setting(field.optional(field.line()), null, 'global'),
    usage_analytics: setting(field.flag(), false, 'global'),
    session_recording: setting(field.flag(), false, 'global'),
  },
};
