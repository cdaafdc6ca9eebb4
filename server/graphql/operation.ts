import {
  type DocumentNode,
  GraphQLError,
  type GraphQLFormattedError,
  Kind,
  parse,
  type SelectionSetNode,
  validate,
} from 'graphql';
import { Refusal } from '../modules/platform/refusals/refusal.ts';
import { log } from '../runtime/log.ts';
import { schema } from './schema.ts';

const MOST_TOKENS = 2000;
/** No type refers back to itself, so only an alias can have a list loaded twice. */
const MOST_ALIASES = 10;
/** The usual introspection query is the deepest that anyone needs. */
const DEEPEST_NESTING = 16;
const MOST_SELECTIONS = 1000;

/** A fragment counts each time that it is used. This runs before validation, whose own work grows with that count. */
function checkCost({ definitions }: DocumentNode): void {
  const fragments = definitions.filter((each) => each.kind === Kind.FRAGMENT_DEFINITION);
  let aliases = 0;
  let selections = 0;

  function walk(set: SelectionSetNode | undefined, depth: number): void {
    for (const selection of set?.selections ?? []) {
      if (++selections > MOST_SELECTIONS)
        throw new GraphQLError(`An operation may select ${MOST_SELECTIONS} fields and fragments at most.`);
      if (selection.kind === Kind.FRAGMENT_SPREAD) {
        for (const { name, selectionSet } of fragments)
          if (name.value === selection.name.value) walk(selectionSet, depth);
      } else if (selection.kind === Kind.INLINE_FRAGMENT) walk(selection.selectionSet, depth);
      else if (selection.alias && ++aliases > MOST_ALIASES)
        throw new GraphQLError(`An operation may have ${MOST_ALIASES} aliases at most.`);
      else if (depth > DEEPEST_NESTING)
        throw new GraphQLError(`An operation may be ${DEEPEST_NESTING} fields deep at most.`);
      else walk(selection.selectionSet, depth + 1);
    }
  }
  for (const each of definitions) if (each.kind === Kind.OPERATION_DEFINITION) walk(each.selectionSet, 1);
  // Validation follows the fragments that no operation uses, too.
  for (const { selectionSet } of fragments) {
    [aliases, selections] = [0, 0];
    walk(selectionSet, 1);
  }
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
  if (!(cause instanceof Refusal)) log.error({ err: cause }, 'A GraphQL field failed');
  return { ...error.toJSON(), message: cause instanceof Refusal ? cause.code : 'internal' };
}
