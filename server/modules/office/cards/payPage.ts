import { createHash } from 'node:crypto';
import type { FastifyReply } from 'fastify';
import { chargeFor } from '../../../../domain/billing/cards.ts';
import { formatIn } from '../../../../domain/text/format.ts';
import type { Language } from '../../../../domain/text/languages.ts';
import type { StoredStatement } from '../../../db/tables/billing.ts';
import { translate } from '../../platform/texts/texts.ts';
import type { Checkout } from './checkout.ts';

// The payer's page. It has no script, and loads nothing.

export type Standing =
  'due' | 'failed' | 'confirming' | 'paid' | 'settled' | NonNullable<Checkout['problem']>;

const STYLE = `
:root{color-scheme:light dark;--ground:#f5f6f8;--paper:#fff;--ink:#1a2029;--muted:#566070;--line:#e1e4ea;--accent:#2b55d4;--done:#166c3d;--waiting:#8a5600}
@media(prefers-color-scheme:dark){:root{--ground:#11151b;--paper:#1a1f27;--ink:#e7eaf0;--muted:#a0a9b8;--line:#2d3440;--accent:#8eaaff;--done:#62d196;--waiting:#f0b95a}}
*{box-sizing:border-box;margin:0}
body{padding:10vh 16px 32px;background:var(--ground);color:var(--ink);font:16px/1.5 system-ui,sans-serif;overflow-wrap:anywhere}
main{display:grid;gap:20px;max-width:440px;margin:auto;padding:28px;border:1px solid var(--line);border-radius:12px;background:var(--paper)}
header{font-weight:600;color:var(--muted)}
h1{margin-bottom:6px;font-size:24px;line-height:1.25}
.paid h1,.settled h1{color:var(--done)}
.confirming h1,.failed h1,.unreachable h1{color:var(--waiting)}
p,dt{color:var(--muted)}
dl div{display:flex;justify-content:space-between;align-items:baseline;gap:24px;padding:9px 0;border-top:1px solid var(--line)}
dt{flex:none}
dd{text-align:right}
.sum dd{font-size:22px;font-weight:650}
button{width:100%;min-height:48px;padding:8px 16px;border:0;border-radius:8px;background:var(--accent);color:var(--paper);font:inherit;font-weight:600;cursor:pointer}
form p{margin-top:10px;font-size:14px;text-align:center}
h2{font-size:16px}
section p{white-space:pre-line}
`;

/** With no `form-action`: a browser would hold the redirect to it, and Checkout may be on the firm's own domain. */
const POLICY = `default-src 'none'; style-src 'sha256-${createHash('sha256').update(STYLE).digest('base64')}'; base-uri 'none'; frame-ancestors 'none'`;

const escaped = (text: string): string => text.replace(/[&<>"']/g, (sign) => `&#${sign.charCodeAt(0)};`);

function sendPage(reply: FastifyReply, language: Language, title: string, main: string): FastifyReply {
  return reply
    .type('text/html; charset=utf-8')
    .headers({ 'content-security-policy': POLICY, 'cache-control': 'no-store', 'x-robots-tag': 'noindex' })
    .send(`<!doctype html><html lang="${language}"><head><meta charset="utf-8">
<meta name="viewport" content="width=device-width,initial-scale=1"><title>${escaped(title)}</title><style>${STYLE}</style></head>
<body>${main}</body></html>`);
}

/** For a link that shows no invoice. */
export const sendNotice = (
  reply: FastifyReply,
  language: Language,
  title: string,
  text: string,
): FastifyReply =>
  sendPage(
    reply,
    language,
    title,
    `<main><div><h1>${escaped(title)}</h1><p>${escaped(text)}</p></div></main>`,
  );

export function sendPayPage(
  reply: FastifyReply,
  invoice: StoredStatement,
  standing: Standing,
  language: Language,
): FastifyReply {
  const { number, name, sender, total, balance, currency, due_on } = invoice;
  const format = formatIn(language);
  const money = (amount: number): string => format.money(amount, currency);
  const text = (key: string): string =>
    escaped(translate(language, key, { number, amount: money(chargeFor(balance, currency)) }));
  const fact = (key: string, value: string, look = ''): string =>
    `<div class="${look}"><dt>${text(key)}</dt><dd>${escaped(value)}</dd></div>`;
  const isAsked = balance > 0 && standing !== 'confirming';
  const parts = [
    sender?.name && `<header>${escaped(sender.name)}</header>`,
    `<div><h1>${text(`cards.page.${standing}.title`)}</h1><p>${text(`cards.page.${standing}.text`)}</p></div><dl>`,
    fact('statements.kinds.invoice', number),
    fact('print.bill_to', name),
    isAsked && due_on && fact('statements.due_on', format.plainDate(due_on)),
    fact('statements.total', money(total)),
    isAsked && fact('statements.to_pay', money(balance), 'sum'),
    '</dl>',
    ['due', 'failed', 'unreachable'].includes(standing) &&
      `<form method="post" action="?"><button>${text('cards.page.pay')}</button><p>${text('cards.page.at_stripe')}</p></form>`,
    isAsked &&
      sender?.bank_details &&
      `<section><h2>${text('cards.page.by_bank')}</h2><p>${escaped(sender.bank_details)}</p><p>${text('cards.page.reference')}</p></section>`,
  ];
  const title = `${translate(language, 'statements.kinds.invoice')} ${number}`;
  return sendPage(
    reply,
    language,
    title,
    `<main class="${standing}">${parts.filter(Boolean).join('\n')}</main>`,
  );
}
