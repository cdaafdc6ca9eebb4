import { Box, Card, CardActionArea } from '@mui/material';
import type { ComponentType, ReactElement } from 'react';
import { Pagination, RecordContextProvider, useListContext } from 'react-admin';
import { Link } from 'react-router';

/** The records of the surrounding list, each as a card that opens its page. */
export function RecordCards({
  resource,
  Content,
}: {
  resource: string;
  Content: ComponentType;
}): ReactElement {
  const { data = [], total = 0, perPage } = useListContext();
  return (
    <div>
      <Box component="ul" sx={{ display: 'grid', gap: 1, m: 0, p: 0 }}>
        {data.map((record) => (
          <Card component="li" key={record.id}>
            <CardActionArea
              component={Link}
              to={`/admin/${resource}/${record.id}`}
              sx={{ p: 1.5, display: 'grid', gap: 0.5, justifyContent: 'stretch', overflowWrap: 'anywhere' }}
            >
              <RecordContextProvider value={record}>
                <Content />
              </RecordContextProvider>
            </CardActionArea>
          </Card>
        ))}
      </Box>
      {total > perPage && <Pagination rowsPerPageOptions={[]} />}
    </div>
  );
}
