import MessageIcon from '@mui/icons-material/ChatOutlined';
import type { ReactElement } from 'react';
import { Link } from 'react-router';
import { conversationPath, useUnreadMessages } from '../../../dataProviders/talk.ts';
import type { LiveDriver } from '../../../domain/dispatch/drivers.ts';
import { useUi } from '../../ui/UiContext.ts';
import './laneContact.css';

/** On the board: the way to a driver's conversation, with what is unread, above their number. */
export function LaneContact({ driver: { id, name, mobile } }: { driver: LiveDriver }): ReactElement {
  const { translate } = useUi();
  const unread = useUnreadMessages().of(id);
  const about =
    unread > 0 ? translate('orders.messages.unread', { smart_count: unread }) : translate('talk.title');
  return (
    <div className="lane-contact">
      <Link
        to={conversationPath(id)}
        className={unread > 0 ? 'unread' : undefined}
        title={about}
        aria-label={`${name}: ${about}`}
      >
        <MessageIcon sx={{ fontSize: 13 }} />
        {unread > 0 && unread}
      </Link>
      {mobile && (
        <a href={`tel:${mobile}`} title={translate('talk.call')}>
          {mobile}
        </a>
      )}
    </div>
  );
}
