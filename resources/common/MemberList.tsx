import RemoveIcon from '@mui/icons-material/PersonRemoveOutlined';
import {
  Alert,
  IconButton,
  LinearProgress,
  Link,
  Table,
  TableBody,
  TableCell,
  TableRow,
  Tooltip,
} from '@mui/material';
import type { UseQueryResult } from '@tanstack/react-query';
import type { ReactElement } from 'react';
import { useTranslate } from 'react-admin';
import { Link as RouterLink } from 'react-router';
import type { Member } from '../../domain/network.ts';
import { EmptyState } from './EmptyState.tsx';
import { useLabels } from './labels.ts';

interface Props<M> {
  members: UseQueryResult<M[]>;
  /** What to say when there are none. */
  empty: string;
  onRemove: (member: M) => void;
}

/** The people who were given a company or an area. */
export function MemberList<M extends Member>({
  members: { data, error },
  empty,
  onRemove,
}: Props<M>): ReactElement {
  const translate = useTranslate();
  const labels = useLabels('users');
  if (error) return <Alert severity="error">{translate(error.message, { _: error.message })}</Alert>;
  if (!data) return <LinearProgress aria-label={translate('ra.page.loading')} />;
  if (data.length === 0) return <EmptyState text={empty} />;
  return (
    <Table size="small" sx={{ '& td': { borderBottom: 0, borderTop: 1, borderColor: 'divider' } }}>
      <TableBody>
        {data.map((member) => (
          <TableRow key={member.id}>
            <TableCell sx={{ pl: 0 }}>
              <Link
                component={RouterLink}
                to={`/admin/users/${member.id}`}
                underline="hover"
                sx={{ fontWeight: 600 }}
              >
                {member.name}
              </Link>
            </TableCell>
            <TableCell>{labels.choice(member.user_type)}</TableCell>
            <TableCell>{member.email}</TableCell>
            <TableCell align="right" sx={{ pr: 0 }}>
              <Tooltip title={translate('network.remove_member', { name: member.name })}>
                <IconButton size="small" onClick={() => onRemove(member)}>
                  <RemoveIcon fontSize="small" />
                </IconButton>
              </Tooltip>
            </TableCell>
          </TableRow>
        ))}
      </TableBody>
    </Table>
  );
}
