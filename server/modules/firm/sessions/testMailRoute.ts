import * as z from 'zod';
import { mailerOf } from '../../platform/mail/mailer.ts';
import { resumeMail } from '../../platform/mail/pausedMail.ts';
import { conflict } from '../../platform/refusals/refusal.ts';
import { type Api, allow, languageOf, readingFor, viewerOf } from '../../platform/routes/route.ts';
import { describeFailure, translate } from '../../platform/texts/texts.ts';
import { accountOf } from './sessions.ts';

export function testMailRoute(api: Api): void {
  api.post(
    '/mail/test',
    { config: allow('mail', 'edit'), schema: { response: { 200: z.object({ to: z.string() }) } } },
    async (request) => {
      await resumeMail(api.app.db);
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
    },
  );
}
