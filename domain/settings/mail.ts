import * as field from '../entities/fields.ts';
import { setting } from './definition.ts';

const { optional } = field;

export const mailSettings = {
  smtp_host: setting(optional(field.line()), null, 'global'),
  smtp_port: setting(field.integer(1, 65_535), 587, 'global'),
  smtp_security: setting(field.choice(['starttls', 'tls', 'none']), 'starttls', 'global'),
  smtp_user: setting(optional(field.line()), null, 'global'),
  smtp_password: setting(optional(field.secret()), null, 'global'),
  mail_from: setting(optional(field.email()), null, 'global'),
  twilio_account_sid: setting(optional(field.line()), null, 'global'),
  twilio_auth_token: setting(optional(field.secret()), null, 'global'),
  twilio_from: setting(optional(field.line()), null, 'global'),
  twilio_url: setting(field.url(), 'https://api.twilio.com', 'global'),
};
