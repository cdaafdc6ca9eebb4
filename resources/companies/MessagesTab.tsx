import { Card, Chip, Typography } from '@mui/material';
import { useQuery } from '@tanstack/react-query';
import type { ReactElement, ReactNode } from 'react';
import { BooleanInput, required, TextInput, useRecordContext, useTranslate } from 'react-admin';
import { useWatch } from 'react-hook-form';
import { call } from '../../dataProviders/http.ts';
import type { Company } from '../../domain/entities/company.ts';
import {
  CHANNELS,
  type Channel,
  dayIn,
  fillTemplate,
  type MessageTemplate,
  OCCASIONS,
  type Occasion,
  placeholdersFor,
} from '../../domain/field/customerMessages.ts';
import { useFormat } from '../../src/ui/format.ts';
import { CommandDialog } from '../common/commands/CommandDialog.tsx';
import { DialogButton } from '../common/commands/DialogButton.tsx';
import { Loaded } from '../common/layout/Loaded.tsx';
import { PlainTable } from '../common/lists/PlainTable.tsx';

function Preview({ company, channel }: { company: Company; channel: Channel }): ReactElement {
  const translate = useTranslate();
  const [subject, body] = useWatch({ name: ['subject', 'body'] });
  const example = {
    name: 'Alex',
    company: company.name,
    number: 'K7M-4QX',
    day: dayIn(channel, useFormat(), new Date().toISOString().slice(0, 10)),
    eta: '14:35',
    link: `${location.origin}/t/…`,
  };
  return (
    <Card sx={{ p: 2, bgcolor: 'background.default', overflowWrap: 'anywhere' }}>
      <Typography variant="caption" color="textSecondary">
        {translate('told.preview')}
      </Typography>
      <Typography sx={{ fontWeight: 650 }}>{fillTemplate(channel, subject ?? '', example)}</Typography>
      <Typography sx={{ whiteSpace: 'pre-wrap' }}>{fillTemplate(channel, body ?? '', example)}</Typography>
    </Card>
  );
}

function TemplateDialog({
  company,
  template,
  onClose,
}: {
  company: Company;
  template: MessageTemplate;
  onClose: () => void;
}): ReactElement {
  const translate = useTranslate();
  return (
    <CommandDialog
      title={`${translate(`told.occasions.${template.occasion}`)} · ${translate(`told.channels.${template.channel}`)}`}
      action="ra.action.save"
      done="common.saved"
      failed="told.failed"
      changes={['message_templates']}
      defaultValues={template}
      command={({ occasion, channel, enabled, subject, body }) =>
        call('PUT /companies/{id}/message_templates', {
          params: { id: company.id },
          body: { message_template: { occasion, channel, enabled, subject, body } },
        })
      }
      onClose={onClose}
    >
      <BooleanInput source="enabled" label="told.send" helperText={false} />
      {template.channel === 'email' && (
        <TextInput source="subject" label="fields.subject" validate={required()} />
      )}
      <TextInput
        source="body"
        label="fields.message"
        multiline
        minRows={3}
        validate={required()}
        helperText={placeholdersFor(template.occasion)
          .map((name) => `{${name}}`)
          .join('  ')}
      />
      <Preview company={company} channel={template.channel} />
    </CommandDialog>
  );
}

/** Which messages a company's customers get, and in what words. A new one starts from a text in the console's language. */
export function MessagesTab(): ReactElement {
  const translate = useTranslate();
  const company = useRecordContext<Company>() as Company;
  const query = useQuery({
    queryKey: ['message_templates', company.id],
    queryFn: () => call('GET /companies/{id}/message_templates', { params: { id: company.id } }),
  });

  function cell(templates: MessageTemplate[], occasion: Occasion, channel: Channel): ReactNode {
    const saved = templates.find((each) => each.occasion === occasion && each.channel === channel);
    const subject = channel === 'email' ? `{company}: ${translate(`told.occasions.${occasion}`)}` : null;
    const template = saved ?? {
      occasion,
      channel,
      enabled: true,
      subject,
      body: translate(`told.texts.${occasion}`),
    };
    return (
      <>
        <Chip
          size="small"
          color={saved?.enabled ? 'primary' : 'default'}
          label={translate(saved?.enabled ? 'told.on' : 'told.off')}
          sx={{ mr: 1 }}
        />
        <DialogButton
          label="ra.action.edit"
          dialog={(onClose) => <TemplateDialog company={company} template={template} onClose={onClose} />}
        />
      </>
    );
  }
  return (
    <>
      <Typography color="textSecondary">{translate('told.help')}</Typography>
      <Card sx={{ maxWidth: 880 }}>
        <Loaded query={query}>
          {(templates) => (
            <PlainTable
              headings={['people.when', ...CHANNELS.map((channel) => `told.channels.${channel}`)]}
              rows={OCCASIONS.map((occasion) => [
                translate(`told.occasions.${occasion}`),
                ...CHANNELS.map((channel) => cell(templates, occasion, channel)),
              ])}
            />
          )}
        </Loaded>
      </Card>
    </>
  );
}
