import { reply, setForTest, standIn } from './standIns.ts';

/** The table of 3GPP TS 23.038, and then its extension. */
const GSM_7 =
  '@£$¥èéùìòÇ\nØø\rÅåΔ_ΦΓΛΩΠΨΣΘΞÆæßÉ !"#¤%&\'()*+,-./0123456789:;<=>?' +
  '¡ABCDEFGHIJKLMNOPQRSTUVWXYZÄÖÑÜ§¿abcdefghijklmnopqrstuvwxyzäöñüà' +
  '^{}\\[~]|€';

export const outsideGsm = (text) => [...text].filter((character) => !GSM_7.includes(character)).join('');

export const twilioRefusal = (status, code, message) => reply(status, { code, message, status });

function faultIn({ To, From, MessagingServiceSid, Body, ValidityPeriod = 36_000 }) {
  if (!/^\+[1-9]\d{6,14}$/.test(To)) return [21_211, "Invalid 'To' Phone Number"];
  if (!MessagingServiceSid && !/^(\+\d+|[a-z\d ]{1,11})$/i.test(From ?? ''))
    return [21_212, "Invalid 'From' Phone Number"];
  if (!Body) return [21_602, 'Message body is required'];
  if (Body.length > 1600) return [21_617, 'The message body exceeds the 1600 character limit'];
  if (!(ValidityPeriod >= 1 && ValidityPeriod <= 36_000)) return [21_626, 'Invalid ValidityPeriod'];
}

/** A stand-in for Twilio, set up as the firm's until the test ends. `sent` has the messages that it took. */
export async function useTwilio(server) {
  const sent = [];
  const twilio = await standIn({ sent }, ({ path, headers, body }) => {
    if (headers.authorization !== `Basic ${btoa('AC1:token')}`)
      return twilioRefusal(401, 20_003, 'Authenticate');
    if (path !== '/2010-04-01/Accounts/AC1/Messages.json') return twilioRefusal(404, 20_404, 'Not found');
    const isForm = headers['content-type']?.startsWith('application/x-www-form-urlencoded');
    const message = Object.fromEntries(new URLSearchParams(isForm ? body : ''));
    const fault = faultIn(message);
    if (fault) return twilioRefusal(400, ...fault);
    sent.push(message);
    return reply(201, { sid: `SM${sent.length}`, status: 'queued' });
  });
  await setForTest(server, {
    twilio_url: twilio.url,
    twilio_account_sid: 'AC1',
    twilio_auth_token: 'token',
    twilio_from: 'Bakery',
  });
  return twilio;
}
