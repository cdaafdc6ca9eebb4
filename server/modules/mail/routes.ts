import { type Api, allow, languageOf, readingFor, viewerOf } from '../../http/route.ts';
import { conflict } from '../../problems.ts';
import { describeFailure, translate } from '../../texts.ts';
import { accountOf } from '../sessions/sessions.ts';
import { mailerOf } from './mailer.ts';

export function mailRoutes(api: Api): void {
  api.post('/mail/test', { config: allow('mail', 'edit') }, async (request) => {
    const send = await mailerOf(api.app);
    if (!send) throw conflict('no_mail');
    const { email: to } = await accountOf(readingFor(request), viewerOf(request).id);
    const language = languageOf(request);
    const mail = {
      to,
      subject: translate(language, 'mail.test.subject'),
      text: translate(language, 'mail.test.text'),
    };
    await send(mail).catch((error: unknown) => {
      throw conflict('mail_refused', { cause: describeFailure(error) });
    });
    return { to };
  });
}
