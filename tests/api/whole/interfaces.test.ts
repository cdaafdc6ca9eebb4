import { existsSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { gunzipSync } from 'node:zlib';
import { expect, test } from 'vitest';
import { program } from '../../../server/cli/program.ts';
import { commandBreaks, graphqlBreaks, restBreaks, unannounced } from '../../promises/breaks.ts';
import { commandLine } from '../../promises/commandLine.ts';
import { filesOf, releaseNames, THIS_CHECKOUT } from '../../promises/releases.ts';
import { useServer } from '../../support/server.ts';

const server = useServer();
const textOf = (file) => readFileSync(file, 'utf8').trim();

test.each(releaseNames().filter((name) => existsSync(filesOf(name).openApi)))(
  'the routes, GraphQL fields and flags that release %s documented are there, or CHANGELOG.md says what to do',
  async (name) => {
    const files = filesOf(name);
    const breaks = [
      ...restBreaks(
        JSON.parse(gunzipSync(readFileSync(files.openApi))),
        await server.anonymous.get('/api/openapi.json'),
      ),
      ...graphqlBreaks(textOf(files.graphql), await server.anonymous.get('/api/schema.graphql')),
      ...commandBreaks(textOf(files.commands).split('\n'), commandLine(program())),
    ];
    expect(unannounced(breaks, name, textOf(join(THIS_CHECKOUT, 'CHANGELOG.md')))).toEqual([]);
  },
);
