import { TAX_TREATMENTS } from '../billing/tax.ts';
import { WEBHOOK_EVENTS } from '../platform/webhookEvents.ts';
import { LANGUAGES } from '../text/languages.ts';
import { defineEntity, type RecordOf } from './entity.ts';
import * as field from './fields.ts';
import { optional, preset } from './fields.ts';

export const DISPATCHER_POLICIES = ['multi', 'single'] as const;

/** A merchant whose goods are delivered. */
export const company = defineEntity({
  name: 'companies',
  bodyKey: 'company',
  writable: {
    name: field.line(),
    city_id: field.ref('cities'),
    contact: optional(field.line()),
    contact_email: optional(field.email()),
    phone: optional(field.phone()),
    mobile: optional(field.phone()),
    address_line_1: optional(field.line()),
    address_line_2: optional(field.line()),
    postal_code: field.code(),
    key: optional(field.code()),
    market_sector_id: optional(field.ref('market_sectors')),
    service_id: optional(field.ref('services')),
    delivery_fee: preset(field.money(), 0),
    cost_per_mile: preset(field.money(), 0),
    /** These three are for its invoices, where its name, address and contact will not do. */
    billing_name: optional(field.line()),
    billing_address: optional(field.note(600)),
    billing_email: optional(field.email()),
    language: optional(field.choice(LANGUAGES)),
    tax_id: optional(field.code()),
    tax_treatment: preset(field.choice(TAX_TREATMENTS), 'standard'),
    /** The ground of an exemption, which its invoices must state. */
    tax_exemption: optional(field.line()),
    payment_terms_days: optional(field.integer(0, 365)),
    credit_limit: optional(field.largeMoney()),
    /** Whether the cash collected for it comes off its invoice, or is held to be paid out. */
    cash_settlement: preset(field.choice(['set_off', 'pay_out']), 'set_off'),
    dispatcher_policy_default: preset(field.choice(DISPATCHER_POLICIES), 'multi'),
    /** A driver needs all of these for any of its orders. */
    exception_ids: preset(field.refs('exceptions'), []),
    way_point_ids: preset(field.refs('way_points'), []),
    middleware_url: optional(field.url()),
    middleware_port: optional(field.integer(1, 65_535)),
    middleware_token: optional(field.secret()),
    middleware_muted: preset(field.choices(WEBHOOK_EVENTS), []),
  },
  readOnly: {
    /** Since when its webhooks have been held, as the endpoint is gone or kept failing. */
    middleware_stopped_at: optional(field.instant()),
    /** A path on this server that needs no login. It changes with the logo, so it can be cached for good. */
    logo_url: optional(field.line()),
  },
  title: ['name'],
  columns: ['name', 'city_id', 'contact', 'phone', 'postal_code', 'delivery_fee', 'cost_per_mile'],
  filters: ['city_id', 'market_sector_id'],
  search: ['name', 'key', 'contact', 'contact_email', 'phone', 'mobile', 'postal_code'],
});

export type Company = RecordOf<typeof company>;
