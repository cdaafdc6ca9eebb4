import { readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { dayIn, fillTemplate, OCCASIONS } from '../../../domain/field/customerMessages.ts';
import { createFormat } from '../../../domain/text/format.ts';
import { isGsm } from '../../../domain/text/gsm.ts';
import { LANGUAGES } from '../../../domain/text/languages.ts';
import { outsideGsm } from '../../support/twilio.ts';

const YEAR = Array.from({ length: 365 }, (_, n) =>
  new Date(Date.UTC(2027, 0, 1 + n)).toISOString().slice(0, 10),
);
const FILLINGS = {
  name: 'Alex',
  company: 'Joe’s Bakery',
  number: 'K7M-4QX',
  eta: '14:35',
  link: 'https://go.example.com/t/aB3_x-9Qz0Lm',
};

test.each(LANGUAGES)('each default SMS in %s is one part of GSM-7, on every day of a year', (language) => {
  const texts = JSON.parse(readFileSync(`i18n/${language}/customers.late.json`, 'utf8'));
  const format = createFormat([language, 'km']);
  const messages = new Set(
    OCCASIONS.flatMap((occasion) =>
      YEAR.map((day) =>
        fillTemplate('sms', texts[`told.texts.${occasion}`], { ...FILLINGS, day: dayIn('sms', format, day) }),
      ),
    ),
  );
  expect([...messages].filter((text) => outsideGsm(text) || text.length > 160 || /[{}]/.test(text))).toEqual(
    [],
  );
});

test('a day keeps its words where they fit, and always in an email', () => {
  const format = createFormat(['fr', 'km']);
  expect([
    dayIn('sms', format, '2027-12-14'),
    dayIn('sms', format, '2027-08-14'),
    dayIn('email', format, '2027-08-14'),
  ]).toEqual(['mar. 14 déc.', '14/08', 'sam. 14 août']);
});

test('an SMS keeps the letters of a name, and an email its punctuation too', () => {
  const fillings = { ...FILLINGS, name: 'João', company: 'Cafe\u0301' };
  expect(['sms', 'email'].map((channel) => fillTemplate(channel, '{name} – {company}', fillings))).toEqual([
    'João - Café',
    'João – Cafe\u0301',
  ]);
});

test('the alphabet is that of the standard', () => {
  const characters = Array.from({ length: 0x2200 }, (_, code) => String.fromCharCode(code));
  expect(characters.filter(isGsm)).toEqual(characters.filter((each) => !outsideGsm(each)));
});
