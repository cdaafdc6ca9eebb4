import RemoveIcon from '@mui/icons-material/PersonRemoveOutlined';
import { IconButton, Link, Table, TableBody, TableCell, TableRow, Tooltip } from '@mui/material';
import type { ReactElement } from 'react';
import { useTranslate } from 'react-admin';
import { Link as RouterLink } from 'react-router';
import type { Member } from '../../../domain/firm/network.ts';
import { useLabels } from '../fields/labels.ts';

interface Props<M> {
  members: M[];
  onRemove: (member: M) => void;
}

export function MemberList<M extends Member>({ members, onRemove }: Props<M>): ReactElement {
  const translate = useTranslate();
  const labels = useLabels('users');
  return (
    <Table size="small" sx={{ '& td': { borderBottom: 0, borderTop: 1, borderColor: 'divider' } }}>
      <TableBody>
        {members.map((member) => (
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
