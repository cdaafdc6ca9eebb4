import { Avatar, Badge, Box, Chip, ListItemButton, TextField, Typography } from '@mui/material';
import { type ReactElement, useState } from 'react';
import { useTranslate } from 'react-admin';
import { Link } from 'react-router';
import { conversationPath } from '../../../dataProviders/talk.ts';
import type { Conversation } from '../../../domain/field/talkReplies.ts';
import { wordsOf } from '../../../domain/orders/placement.ts';
import { MakeMissing } from '../../../resources/common/commands/MakeMissing.tsx';
import { EmptyState } from '../../../resources/common/layout/EmptyState.tsx';
import { useFormat } from '../../ui/format.ts';
import { initialsOf } from '../../ui/initialsOf.ts';
import { shiftText } from './shiftText.ts';

/** A larger fleet is searched. */
const MOST_SHOWN = 200;

function Row({ driver, isOpen }: { driver: Conversation; isOpen: boolean }): ReactElement {
  const translate = useTranslate();
  const format = useFormat();
  const { name, unread, last_text, last_from_driver, last_written_at, time_zone } = driver;
  const said = last_text ?? translate('talk.picture');
  const last = last_from_driver ? said : translate('talk.from_office', { text: said });
  return (
    <ListItemButton
      component={Link}
      to={conversationPath(driver.driver_id)}
      selected={isOpen}
      divider
      sx={{ gap: 1.5, minHeight: 60, px: 1.5 }}
    >
      <Badge
        variant="dot"
        color="success"
        overlap="circular"
        invisible={!driver.is_on_shift}
        title={translate(shiftText(driver))}
        anchorOrigin={{ vertical: 'bottom' }}
      >
        <Avatar
          aria-hidden
          sx={{
            width: 36,
            height: 36,
            fontSize: 13,
            fontWeight: 650,
            bgcolor: 'action.selected',
            color: 'text.primary',
          }}
        >
          {initialsOf(name)}
        </Avatar>
      </Badge>
      <Box
        sx={{
          flex: 1,
          minWidth: 0,
          display: 'grid',
          gridTemplateColumns: '1fr auto',
          columnGap: 1,
          alignItems: 'center',
        }}
      >
        <Typography noWrap sx={{ fontWeight: unread > 0 ? 700 : 550 }}>
          {name}
        </Typography>
        <Typography variant="caption" color="textSecondary">
          {last_written_at && format.moment(last_written_at, time_zone ?? undefined)}
        </Typography>
        <Typography noWrap variant="body2" color={unread > 0 ? 'textPrimary' : 'textSecondary'}>
          {last_written_at ? last : translate(shiftText(driver))}
        </Typography>
        {unread > 0 && (
          <Chip
            size="small"
            color="primary"
            label={unread}
            title={translate('orders.messages.unread', { smart_count: unread })}
            sx={{ justifySelf: 'end', height: 20, fontWeight: 650 }}
          />
        )}
      </Box>
    </ListItemButton>
  );
}

export function DriverList({ drivers, openId }: { drivers: Conversation[]; openId?: number }): ReactElement {
  const translate = useTranslate();
  const [search, setSearch] = useState('');
  const words = wordsOf(search);
  const found = drivers.filter(({ name }) => words.every((word) => wordsOf(name).join(' ').includes(word)));
  return (
    <Box sx={{ height: '100%', display: 'flex', flexDirection: 'column' }}>
      <Box sx={{ p: 1.5, borderBottom: 1, borderColor: 'divider' }}>
        <TextField
          type="search"
          margin="none"
          label={translate('ra.action.search')}
          value={search}
          onChange={({ target }) => setSearch(target.value)}
        />
      </Box>
      <Box sx={{ overflowY: 'auto' }}>
        {found.slice(0, MOST_SHOWN).map((driver) => (
          <Row key={driver.driver_id} driver={driver} isOpen={driver.driver_id === openId} />
        ))}
        {found.length === 0 && (
          <EmptyState
            text={translate(drivers.length > 0 ? 'map.nothing_matches' : 'talk.no_drivers')}
            action={drivers.length === 0 && <MakeMissing missing="driver" />}
          />
        )}
        {found.length > MOST_SHOWN && <EmptyState text={translate('talk.search_more')} />}
      </Box>
    </Box>
  );
}
