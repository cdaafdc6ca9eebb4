import { Box, Card, ListItemButton, ListItemText, Typography } from '@mui/material';
import type { ReactElement } from 'react';
import { useTranslate } from 'react-admin';
import { Link } from 'react-router';
import { Page } from '../../../resources/common/layout/Page.tsx';
import type { Destination } from './destinations.ts';
import { hubGroups } from './menu.ts';

function Row({ path, label, Icon }: Destination): ReactElement {
  const translate = useTranslate();
  return (
    <ListItemButton
      component={Link}
      to={`/admin/${path}`}
      aria-labelledby={`${path}-name`}
      aria-describedby={`${path}-about`}
      sx={{ px: 1, py: 0.25, gap: 1.5, borderRadius: 1 }}
    >
      <Icon fontSize="small" color="secondary" />
      <ListItemText
        primary={translate(label, { smart_count: 2 })}
        secondary={translate(`about.${path}`)}
        sx={{ my: 0.5 }}
        slotProps={{
          primary: { id: `${path}-name`, variant: 'body2', sx: { fontWeight: 600 } },
          secondary: { id: `${path}-about` },
        }}
      />
    </ListItemButton>
  );
}

/** All that is not in the menu, with a line on what each is for. */
export default function HubPage(): ReactElement {
  const translate = useTranslate();
  return (
    <Page title={translate('menu.hub')}>
      <Box sx={{ columns: '340px 3', columnGap: 1.5 }}>
        {hubGroups().map(({ title, items }) => (
          <Card key={title} component="section" sx={{ p: 1, mb: 1.5, breakInside: 'avoid' }}>
            <Typography variant="h6" component="h2" sx={{ px: 1, py: 0.5 }}>
              {translate(title)}
            </Typography>
            {items.map((item) => (
              <Row key={item.path} {...item} />
            ))}
          </Card>
        ))}
      </Box>
    </Page>
  );
}
