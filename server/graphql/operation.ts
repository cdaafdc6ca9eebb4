import { type DocumentNode, GraphQLError, type GraphQLFormattedError, parse, validate, visit } from 'graphql';
import { log } from '../log.ts';
import { Problem } from '../problems.ts';
import { schema } from './schema.ts';

const MOST_TOKENS = 2000;
/** No type refers back to itself, so only aliases can multiply an operation's cost. */
const MOST_ALIASES = 10;
/** The usual introspection query is the deepest that anyone needs. */
const DEEPEST_NESTING = 16;

function checkCost(document: DocumentNode): void {
  let aliases = 0;
  let depth = 0;
  visit(document, {
    Field: {
      enter({ alias }) {
        if (alias && ++aliases > MOST_ALIASES)
          throw new GraphQLError(`An operation may have ${MOST_ALIASES} aliases at most.`);
        if (++depth > DEEPEST_NESTING)
          throw new GraphQLError(`An operation may be ${DEEPEST_NESTING} fields deep at most.`);
      },
      leave() {
        depth--;
      },
    },
  });
}

/** Parses and checks an operation from either transport. */
export function readOperation(
  query: string,
): { document: DocumentNode } | { errors: readonly GraphQLError[] } {
  try {
    const document = parse(query, { maxTokens: MOST_TOKENS });
    checkCost(document);
    const errors = validate(schema, document);
    return errors.length > 0 ? { errors } : { document };
  } catch (error) {
    if (error instanceof GraphQLError) return { errors: [error] };
    throw error;
  }
}

/** A refusal shows its code. A fault of ours shows nothing of the server's insides. */
export function maskError(error: GraphQLError): GraphQLFormattedError {
  const cause = error.originalError;
  if (!cause || cause instanceof GraphQLError) return error.toJSON();
  if (!(cause instanceof Problem)) log.error({ err: cause }, 'A GraphQL field failed');
  return { ...error.toJSON(), message: cause instanceof Problem ? cause.code : 'internal' };
}
